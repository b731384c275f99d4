package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Folds runs of like commands into {@link Step.Repeat}s, and spells those out again. */
public final class Repeats {
    /** A shorter run is easier to read as it is. */
    private static final int SHORTEST_RUN = 10;

    /** A few lines could otherwise stand for more steps than memory holds. */
    private static final int MOST_STEPS = 200_000;

    private Repeats() {}

    /**
     * For lines that a user has written after so many steps. Throws {@link BadInputException} if they stand for too
     * many.
     */
    public static List<Step> unrolled(List<Step> lines, int stepsBefore) {
        int added = lines.stream().mapToInt(Step::times).sum();
        if (added > lines.size() && stepsBefore + added > MOST_STEPS) {
            throw new BadInputException("!repeat takes the script past " + MOST_STEPS + " steps");
        }
        return unrolled(lines);
    }

    /** The steps that are run. */
    public static List<Step> unrolled(List<? extends Step> steps) {
        return steps.stream()
                .<Step>flatMap(step -> step instanceof Step.Repeat repeat ? repeat.calls() : Stream.of(step))
                .toList();
    }

    /** The same steps in fewer lines, each under the index of the first step that it stands for. */
    public static NavigableMap<Integer, Step> folded(List<Step> steps) {
        NavigableMap<Integer, Step> lines = new TreeMap<>();
        int index = 0;
        while (index < steps.size()) {
            Step line = repeatAtStart(steps.subList(index, steps.size())).orElse(steps.get(index));
            lines.put(index, line);
            index += line.times();
        }
        return lines;
    }

    private static Optional<Step> repeatAtStart(List<Step> steps) {
        if (steps.size() < SHORTEST_RUN
                || !(steps.get(0) instanceof Step.Command first)
                || !(steps.get(1) instanceof Step.Command second)
                || first.words().size() != second.words().size()) {
            return Optional.empty();
        }
        Step.Repeat pattern = new Step.Repeat(
                1,
                first.withWords(IntStream.range(0, first.words().size())
                        .mapToObj(i ->
                                withCounter(first.words().get(i), second.words().get(i)))
                        .toList()));
        int times = 0;
        while (times < steps.size() && pattern.call(times + 1).equals(steps.get(times))) {
            times++;
        }
        return times < SHORTEST_RUN ? Optional.empty() : Optional.of(new Step.Repeat(times, pattern.command()));
    }

    /** The first word, with the counter wherever it has a 1 and the second has a 2. */
    private static Bytes withCounter(Bytes first, Bytes second) {
        if (first.equals(second)) {
            return first;
        }
        StringBuilder word = new StringBuilder();
        for (int i = 0; i < first.length(); i++) {
            boolean counts = first.chars().startsWith("1", i) && second.chars().startsWith("2", i);
            word.append(counts ? Step.Repeat.COUNTER : first.chars().substring(i, i + 1));
        }
        return new Bytes(word.toString());
    }
}
