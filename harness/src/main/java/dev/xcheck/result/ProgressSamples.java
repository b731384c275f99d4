package dev.xcheck.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** How far a run had got over time, in a bounded number of samples that stay evenly spread however long it lasts. */
public record ProgressSamples(List<Sample> samples) {
    public static final ProgressSamples NONE = new ProgressSamples(List.of());

    private static final int MOST_SAMPLES = 100;

    /** The commands that had been compared after so many seconds. */
    public record Sample(double seconds, long commands) {}

    /** With a later sample. Once there are enough, the one closest to its neighbours is dropped. */
    public ProgressSamples then(double seconds, long commands) {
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
        return new ProgressSamples(List.copyOf(all));
    }

    /** The pace of shards that ran side by side. */
    public static ProgressSamples sum(List<ProgressSamples> shards) {
        double[] times = shards.stream()
                .flatMap(shard -> shard.samples.stream())
                .mapToDouble(Sample::seconds)
                .distinct()
                .sorted()
                .toArray();
        ProgressSamples total = NONE;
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
