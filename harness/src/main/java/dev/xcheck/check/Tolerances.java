package dev.xcheck.check;

import dev.xcheck.finding.Tolerance;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.Role;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Tells which differences a server's {@link Latitude} allows, through one script. */
final class Tolerances {
    /**
     * Counters that a rare command reads. To go on past one risks a second finding about it, which is a fair price
     * only where it is wrong in most scripts.
     */
    private static final Map<String, Set<String>> SELDOM_READ = Map.of(
            "max-deleted-entry-id",
            Set.of("max-deleted-entry-id", "entries-read", "lag"),
            "delivery-count",
            Set.of("delivery-count"));

    private final Latitude latitude;
    private final boolean dumpsAreCut;
    private final Set<String> notices = new TreeSet<>();

    private long slackMillis = 1;

    Tolerances(Latitude latitude, Script script) {
        this.latitude = latitude;
        this.dumpsAreCut = StateQueries.areCut(script);
    }

    /** What the server has that the model does not know. */
    Set<String> notices() {
        return notices;
    }

    /**
     * Portable dumps show idle times, and not the times that they count from. An error that is no larger than the time
     * which the commands took would show on one run and not on the next, so it takes a wait or an argument to show one.
     * Cut dumps leave out some of the times that a step stored, so those are known only to the width of a bracket.
     */
    void nextStep(Step step, Trace.Span clock) {
        long took = clock.latest() - clock.earliest() - (step instanceof Step.Wait wait ? wait.millis() : 0);
        slackMillis = latitude == Latitude.LAYOUT ? slackMillis + took : Math.max(slackMillis, took);
    }

    Optional<Tolerance> tolerance(String command, Difference difference) {
        return switch (latitude) {
            case NONE -> Optional.empty();
            case CLOCK -> Optional.of(Tolerance.RUNNING_CLOCK).filter(any -> dumpsAreCut && isWithinSlack(difference));
            case ADDITIONS -> Optional.of(Tolerance.NEWER_RELEASE).filter(any -> isAddition(command, difference));
            case LAYOUT ->
                difference.field().startsWith("radix-tree-")
                        ? Optional.of(Tolerance.OWN_LAYOUT)
                        : Optional.of(Tolerance.OWN_CLOCK).filter(any -> isWithinSlack(difference));
        };
    }

    /**
     * The fields to set aside when this one is wrong, so that all else can still be compared; empty if none will do.
     */
    Optional<Set<String>> spoiledBy(String field) {
        return InfoFields.spoiledBy(field)
                .or(() -> Optional.ofNullable(latitude == Latitude.LAYOUT ? SELDOM_READ.get(field) : null));
    }

    /** Portable dumps ask about keys and groups that may not exist, and through commands that the server may lack. */
    boolean skipsReading(Reply expected, Reply actual) {
        boolean showsNothing =
                actual instanceof Reply.Failure || actual instanceof Reply.Nil || actual.equals(Reply.Array.of());
        return latitude == Latitude.LAYOUT
                && ((expected instanceof Reply.Failure && showsNothing) || UnsupportedError.isSaidBy(actual));
    }

    /** Whether the server has carried out a command that the model refuses for a keyword which it does not know. */
    boolean isNewOption(Step step, Optional<Reply> expected, Optional<Reply> actual) {
        if (latitude != Latitude.ADDITIONS
                || !(step instanceof Step.Command command)
                || !(expected.orElse(null) instanceof Reply.Failure)
                || actual.orElse(null) instanceof Reply.Failure) {
            return false;
        }
        Optional<String> option = Stream.of(Role.STRAY, Role.ID)
                .flatMap(role -> CommandSpecs.words(command.words(), role).stream())
                .map(Bytes::keyword)
                .filter(word -> word.matches("[A-Z][A-Z_-]{2,}")
                        && !CommandSpecs.options(command.name()).contains(word))
                .findFirst();
        option.ifPresent(word -> notices.add(command.name() + " accepts " + word));
        return option.isPresent();
    }

    private boolean isAddition(String command, Difference difference) {
        if (difference.expected().equals(Difference.ABSENT)) {
            notices.add(command + " has the field " + Quoting.escape(difference.field()));
            return true;
        }
        if (command.endsWith(" HELP")
                && !difference.expected().items().isEmpty()
                && !difference.actual().items().isEmpty()) {
            notices.add(command + " has another text");
            return true;
        }
        return false;
    }

    private boolean isWithinSlack(Difference difference) {
        return InfoFields.isTime(difference.field())
                && difference.expected() instanceof Reply.Int expected
                && difference.actual() instanceof Reply.Int actual
                && (actual.value() < 0) == (expected.value() < 0)
                && actual.value() >= expected.value() - slackMillis
                && actual.value() <= expected.value() + slackMillis;
    }
}
