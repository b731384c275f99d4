package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Prediction;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.tools.export.Condition.Expect;
import dev.xcheck.tools.export.Condition.Reject;
import dev.xcheck.tools.export.Condition.Same;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Derives, from a case's headers and the model, the conditions that hold once its bug is fixed. */
final class Conditions {
    /** Fields that an AOF replay need not preserve, although they do not depend on the clock. */
    private static final Set<String> NOT_REPLAYED = Set.of("radix-tree-keys", "radix-tree-nodes", "active-time");

    private final Case stored;
    private final InstructionSchedule schedule;
    private final ReplyPath field;
    private final long start = System.currentTimeMillis();
    private final Prediction<Simulation> simulations;

    private Conditions(Case stored, Profile profile, InstructionSchedule schedule) {
        this.stored = stored;
        this.schedule = schedule;
        field = stored.header(Header.FIELD).map(ReplyPath::parse).orElse(ReplyPath.WHOLE);
        simulations = Predictions.of(schedule.played(), profile, start);
    }

    static List<Condition> of(Case stored, Profile profile, InstructionSchedule schedule) {
        if (stored.isOfFault() || stored.isOfConnection() || stored.isOfLeak()) {
            return List.of();
        }
        List<Condition> conditions = new Conditions(stored, profile, schedule).all();
        if (conditions.isEmpty()) {
            throw new InexpressibleException(
                    "the case has no value to compare that is the same in every run", "use xcheck replay");
        }
        return conditions;
    }

    /** The wrong value that the case records, if it is a reply. */
    static Optional<Reply> recorded(Case stored) {
        return stored.header(Header.ACTUAL).flatMap(ReplyParser::inline);
    }

    private List<Condition> all() {
        Optional<Listening> listening = Listening.of(stored);
        if (listening.isPresent()) {
            return List.of(listening.get().condition());
        }
        if (stored.isOfCheck(CheckKind.MEMORY)) {
            return List.of(ofUsage());
        }
        List<Condition> conditions = new ArrayList<>();
        schedule.readings().copies().forEach(copy -> conditions.addAll(about(copy)));
        CheckKind check = stored.check().orElse(CheckKind.REPLY);
        int last = schedule.steps().size() - 1;
        String shown =
                schedule.readings().states().keySet().stream().findFirst().orElse(InstructionSchedule.replyOf(last));
        if (check.roundTrip().isPresent()) {
            return conditions;
        } else if (check == CheckKind.INVARIANT || check == CheckKind.KEYS) {
            return recorded(stored)
                    .map(wrong -> List.of(new Condition(shown, field, new Reject(wrong))))
                    .orElse(List.of());
        } else if (!schedule.readings().states().isEmpty()) {
            schedule.readings().states().forEach((reply, query) -> conditions.addAll(orRejecting(reply, read(query))));
        } else if (check != CheckKind.BLOCKING && stored.step().isPresent() && isAnswered(last)) {
            conditions.addAll(orRejecting(shown, reply(last)));
        } else {
            conditions.addAll(aboutEveryStep(check == CheckKind.BLOCKING));
        }
        return conditions;
    }

    private Condition ofUsage() {
        String slack = stored.header(Header.EXPECTED).orElse("").replaceFirst("^\\D*(\\d{0,18}).*", "$1");
        return new Condition(
                StateReads.FIRST_STATE,
                ReplyPath.WHOLE,
                slack.isEmpty()
                        ? new Condition.Exceeds(StateReads.USAGE, -Integer.MAX_VALUE, -1)
                        : new Condition.Exceeds(StateReads.USAGE, -Long.parseLong(slack), Long.parseLong(slack)));
    }

    private List<Condition> aboutEveryStep(boolean onlyBlocking) {
        List<Condition> conditions = new ArrayList<>();
        for (int index = 0; index < schedule.steps().size(); index++) {
            if (isAnswered(index) && (!onlyBlocking || command(index).mayBlock())) {
                conditions.addAll(reply(index).conditions(InstructionSchedule.replyOf(index), ReplyPath.WHOLE));
            }
        }
        return conditions;
    }

    /** Whether the export sends the step as it stands, and so gets the reply that the model gives. */
    private boolean isAnswered(int index) {
        return stored.script().steps().get(index) instanceof Step.Command command
                && command.equals(command(index))
                && !BlockedReads.isUnblock(command);
    }

    private Step.Command command(int index) {
        return (Step.Command) schedule.steps().get(index);
    }

    /** If the recorded wrong value would meet the conditions, as with an extra field, tests for its absence instead. */
    private List<Condition> orRejecting(String reply, Expected whole) {
        Expected value = whole.at(field);
        return recorded(stored)
                .filter(wrong -> value.conditions(reply, ReplyPath.WHOLE).stream()
                        .allMatch(condition -> admits(condition, wrong)))
                .map(wrong -> List.of(new Condition(reply, field, new Reject(wrong))))
                .orElseGet(() -> value.conditions(reply, field));
    }

    private static boolean admits(Condition condition, Reply value) {
        return condition.test() instanceof Expect expect
                && expect.value().equals(condition.path().in(value));
    }

    private List<Condition> about(StateReads.Copy copy) {
        Same same = new Same(copy.original());
        List<Condition> parts = read(copy.query()).at(field).conditions(copy.copied(), field);
        if (!Settings.FINAL_CHECKS.contains(copy.roundTrip()) || parts.size() <= 1) {
            return List.of(new Condition(copy.copied(), field, same));
        }
        return parts.stream()
                .filter(part -> part.test() instanceof Expect)
                .filter(part -> part.path().parts().stream().noneMatch(NOT_REPLAYED::contains))
                .map(part -> new Condition(copy.copied(), part.path(), same))
                .toList();
    }

    private Expected read(List<Bytes> query) {
        return new Expected(start, simulations.map(run -> Optional.of(run.read(stored.database(), query))));
    }

    /** A written reply outranks the model's, which is used where they agree because it knows the kinds of nil. */
    private Expected reply(int index) {
        Expected model = new Expected(start, simulations.map(run -> run.eventualReply(index)));
        List<String> written = stored.replies().get(index);
        if (written == null || model.value().still().map(Reply::lines).equals(Optional.of(written))) {
            return model;
        }
        Reply parsed = ReplyParser.lines(written, stored.script().protocol(), command(index))
                .orElseThrow(() -> new InexpressibleException(
                        "the reply under step " + (index + 1) + " cannot be read", "write it as redis-cli prints it"));
        boolean agrees = model.value().still().map(Reply::lines).equals(Optional.of(parsed.lines()));
        return agrees || !model.value().isTimeless() ? model : Expected.always(parsed);
    }
}
