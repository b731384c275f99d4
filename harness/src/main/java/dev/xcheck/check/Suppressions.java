package dev.xcheck.check;

import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Counts, by reason, each difference that is not reported and each command that is left out. Thread-safe. */
public final class Suppressions {
    private static final int LONGEST_EXAMPLE = 160;

    private final Map<Suppression.Kind, Map<String, Suppression>> byReason = new EnumMap<>(Suppression.Kind.class);

    public void tolerate(Tolerance tolerance, Script script, int step) {
        Step example = script.steps().get(step);
        note(Suppression.Kind.TOLERATED, tolerance.reason(), 1, () -> example);
    }

    public synchronized boolean hasTolerated(Tolerance tolerance) {
        return byReason.getOrDefault(Suppression.Kind.TOLERATED, Map.of()).containsKey(tolerance.reason());
    }

    public void leaveOut(String reason, Step step) {
        note(Suppression.Kind.LEFT_OUT, reason, 1, () -> step);
    }

    /** Counts the commands of a script from this step on. */
    public void leaveOut(String reason, Script script, int from) {
        List<Step> rest = script.steps().subList(from, script.steps().size());
        note(
                Suppression.Kind.LEFT_OUT,
                reason,
                rest.stream().filter(Step.Command.class::isInstance).count(),
                () -> rest.get(0));
    }

    /** The example is asked for only the first time that a reason is noted. */
    public synchronized void note(Suppression.Kind kind, String reason, long count, Supplier<Step> example) {
        if (count > 0) {
            boolean first = !byReason.getOrDefault(kind, Map.of()).containsKey(reason);
            add(new Suppression(kind, reason, count, first ? abridged(StepText.format(example.get())) : ""));
        }
    }

    public synchronized void add(Suppression more) {
        byReason.computeIfAbsent(more.kind(), unseen -> new TreeMap<>()).merge(more.reason(), more, Suppression::plus);
    }

    /** By kind, then by reason. */
    public synchronized List<Suppression> all() {
        return byReason.values().stream()
                .flatMap(reasons -> reasons.values().stream())
                .toList();
    }

    private static String abridged(String step) {
        return step.length() <= LONGEST_EXAMPLE ? step : step.substring(0, LONGEST_EXAMPLE) + "...";
    }
}
