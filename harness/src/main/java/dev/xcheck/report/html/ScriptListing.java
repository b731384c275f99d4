package dev.xcheck.report.html;

import static java.util.Objects.requireNonNullElse;

import dev.xcheck.check.effects.EffectText;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.result.Finding;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A finding's script as its card lists it. Under each step stands what should follow from it that no reply shows: who
 * blocks and wakes, how much time has passed, and the events of the kind that the finding is about.
 */
final class ScriptListing {
    private static final int MOST_LINES = 40;
    private static final int MOST_EVENTS = 5;
    private static final int LONGEST_LINE = 200;

    /** Set-up and comparisons have no number, and a folded run has a range. */
    record Line(String number, String text, boolean failing, List<String> events) {
        static Line unnumbered(String text, boolean failing) {
            return new Line("", text, failing, List.of());
        }
    }

    private final Finding finding;
    private final List<Step> steps;
    private final List<Outcome> outcomes;

    private ScriptListing(Finding finding, Profile intended) {
        this.finding = finding;
        this.steps = finding.script().steps();
        this.outcomes = Simulation.of(finding.script().first(finding.step() + 1), intended)
                .outcomes();
    }

    static List<Line> of(Finding finding, Profile intended) {
        return new ScriptListing(finding, intended).lines();
    }

    private List<Line> lines() {
        boolean failed = finding.status() != Finding.Status.FIXED;
        boolean stepFailed = failed && FindingText.finalCheck(finding).isEmpty();
        NavigableMap<Integer, String> folded = FindingText.steps(finding);
        int start = folded.keySet().stream()
                .skip(Math.max(0, folded.size() - MOST_LINES))
                .findFirst()
                .orElseThrow();

        List<Line> lines = new ArrayList<>();
        finding.script().setUp().forEach(command -> lines.add(Line.unnumbered(command, false)));
        if (start > 0) {
            lines.add(Line.unnumbered("(" + TextFormat.count(start, "step") + " left out)", false));
        }
        folded.tailMap(start).forEach((first, text) -> {
            int end = requireNonNullElse(folded.higherKey(first), finding.step() + 1);
            lines.add(new Line(
                    TextFormat.number(first + 1) + (end == first + 1 ? "" : "\u2013" + TextFormat.number(end)),
                    TextFormat.shortened(text, LONGEST_LINE),
                    stepFailed && first == finding.step(),
                    events(first, end)));
        });
        FindingText.finalCheck(finding).ifPresent(comparison -> lines.add(Line.unnumbered(comparison, failed)));
        return lines;
    }

    private List<String> events(int first, int end) {
        List<String> all = IntStream.range(first, end)
                .boxed()
                .flatMap(index -> Stream.concat(waits(index), sideEffects(index)))
                .toList();
        Stream<String> shown = all.stream().limit(MOST_EVENTS).map(event -> TextFormat.shortened(event, LONGEST_LINE));
        return all.size() <= MOST_EVENTS
                ? shown.toList()
                : Stream.concat(shown, Stream.of("and " + TextFormat.count(all.size() - MOST_EVENTS, "more event")))
                        .toList();
    }

    private Stream<String> waits(int index) {
        Outcome outcome = outcomes.get(index);
        List<String> events = new ArrayList<>();
        if (steps.get(index) instanceof Step.Wait) {
            events.add(TextFormat.number(waitedUpTo(index)) + " ms have passed in all");
        } else if (steps.get(index) instanceof Step.Command command
                && outcome.reply().isEmpty()) {
            events.add("client " + command.client() + " blocks");
        }
        outcome.woken().forEach(woken -> events.add("client " + woken.client() + " gets " + woken.reply()));
        return events.stream();
    }

    private long waitedUpTo(int index) {
        return steps.subList(0, index + 1).stream()
                .mapToLong(step -> step instanceof Step.Wait wait ? wait.millis() : 0)
                .sum();
    }

    private Stream<String> sideEffects(int index) {
        Outcome outcome = outcomes.get(index);
        return switch (finding.signature().check()) {
            case EVENTS ->
                only(Signal.Notification.class, outcome).map(event -> "notifies " + EffectText.events(List.of(event)));
            case INVALIDATION ->
                only(Signal.Invalidation.class, outcome)
                        .filter(invalidation -> invalidation.need() != Signal.Need.ALLOWED)
                        .map(invalidation -> "invalidates " + Quoting.join(List.of(invalidation.key())));
            case PROPAGATION, REPLICA, AOF -> passedOn(index);
            default -> Stream.empty();
        };
    }

    /** Most steps are passed on unchanged, which is worth saying only of the last. */
    private Stream<String> passedOn(int index) {
        List<List<Bytes>> sent = outcomes.get(index).propagated();
        if (steps.get(index) instanceof Step.Command command && sent.equals(List.of(command.words()))) {
            return index == finding.step() ? Stream.of("is passed on as it is") : Stream.empty();
        }
        return sent.stream().map(words -> "passes on " + Quoting.join(words));
    }

    private static <T extends Signal> Stream<T> only(Class<T> kind, Outcome outcome) {
        return outcome.signals().stream().filter(kind::isInstance).map(kind::cast);
    }
}
