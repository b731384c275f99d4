package dev.xcheck.finding;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How far a run had got over time, in a bounded number of samples that stay evenly spread however long it lasts. */
public record Pace(List<Sample> samples) {
    public static final Pace NONE = new Pace(List.of());

    private static final int MOST_SAMPLES = 100;

    /** The commands that had been compared after so many seconds. */
    public record Sample(double seconds, long commands) {}

    /** With a later sample, which takes the place of the most crowded one once there are enough. */
    public Pace then(double seconds, long commands) {
        List<Sample> all = new ArrayList<>(samples);
        all.add(new Sample(seconds, commands));
        if (all.size() > MOST_SAMPLES) {
            int crowded = IntStream.range(1, all.size() - 1)
                    .boxed()
                    .min(Comparator.comparingDouble(
                            i -> all.get(i + 1).seconds() - all.get(i - 1).seconds()))
                    .orElseThrow();
            all.remove(crowded);
        }
        return new Pace(List.copyOf(all));
    }

    /** The pace of shards that ran side by side. */
    public static Pace sum(List<Pace> shards) {
        double[] times = shards.stream()
                .flatMap(shard -> shard.samples.stream())
                .mapToDouble(Sample::seconds)
                .distinct()
                .sorted()
                .toArray();
        Pace total = NONE;
        for (double time : times) {
            total = total.then(
                    time,
                    shards.stream().mapToLong(shard -> shard.commandsAt(time)).sum());
        }
        return total;
    }

    private long commandsAt(double seconds) {
        return samples.stream()
                .filter(sample -> sample.seconds() <= seconds)
                .mapToLong(Sample::commands)
                .max()
                .orElse(0);
    }
}
