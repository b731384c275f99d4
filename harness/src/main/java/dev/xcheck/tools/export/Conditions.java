package dev.xcheck.tools.export;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Difference;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.ReplyParser;
import dev.xcheck.check.Signature;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Prediction;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.tools.export.Condition.Expect;
import dev.xcheck.tools.export.Condition.Reject;
import dev.xcheck.tools.export.Condition.Same;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Derives, from a bug's evidence and the model, the conditions that hold once it is fixed. */
final class Conditions {
    /** Fields that an AOF replay need not preserve, although they do not depend on the clock. */
    private static final Set<String> NOT_REPLAYED = Set.of("radix-tree-keys", "radix-tree-nodes", "active-time");

    /** An export allows a time to be off by as long as its commands took, which can be this much. */
    private static final long TIMING_MILLIS = 100;

    private final Repro repro;
    private final Symptom symptom;
    private final InstructionSchedule schedule;
    private final long start = System.currentTimeMillis();
    private final Prediction<Simulation> simulations;

    private Conditions(Repro repro, InstructionSchedule schedule) {
        this.repro = repro;
        this.symptom = repro.symptom();
        this.schedule = schedule;
        simulations = Predictions.of(schedule.played(), repro.profile(), start);
    }

    static List<Condition> of(Repro repro, InstructionSchedule schedule) {
        return switch (repro.kind()) {
            case FAULT, CONNECTION, LEAK, UPGRADE ->
                schedule.readings().probes().entrySet().stream()
                        .map(probe -> new Condition(
                                probe.getKey(), ReplyPath.WHOLE, new Expect(Optional.of(probe.getValue()))))
                        .toList();
            case SIDE_EFFECT -> List.of(new Listening(repro).condition());
            case USAGE -> List.of(ofUsage(repro.symptom()));
            case SLOT_STATS -> List.of(ofSlot(repro.symptom()));
            case VALUE, WAIT, COPY ->
                Optional.of(new Conditions(repro, schedule).predicted())
                        .filter(conditions -> !conditions.isEmpty())
                        .orElseThrow(Conditions::nothingToCompare);
        };
    }

    static InexpressibleException nothingToCompare() {
        return new InexpressibleException("there is no value to compare that is the same in every run");
    }

    private static Condition ofUsage(Symptom symptom) {
        String slack =
                symptom.expected().map(Evidence.Printed::text).orElse("").replaceFirst("^\\D*(\\d{0,18}).*", "$1");
        return new Condition(
                StateReads.FIRST_STATE,
                ReplyPath.WHOLE,
                slack.isEmpty()
                        ? new Condition.Exceeds(StateReads.BEFORE, -Integer.MAX_VALUE, -1)
                        : new Condition.Exceeds(StateReads.BEFORE, -Long.parseLong(slack), Long.parseLong(slack)));
    }

    private static Condition ofSlot(Symptom symptom) {
        String statistic = symptom.signature().map(Signature::field).orElse("memory-bytes");
        return new Condition(
                StateReads.FIRST_STATE,
                ReplyPath.WHOLE.then(0).then(1).then(statistic),
                new Condition.Exceeds(StateReads.BEFORE, 0, 0));
    }

    private List<Condition> predicted() {
        List<Condition> conditions = new ArrayList<>();
        schedule.readings().copies().forEach(copy -> conditions.addAll(about(copy)));
        if (repro.kind() != SymptomKind.COPY) {
            conditions.addAll(repro.kind() == SymptomKind.WAIT ? aboutEach(Step.Command::mayBlock) : aboutValues());
        }
        return conditions;
    }

    private List<Condition> aboutValues() {
        Map<String, List<Bytes>> states = schedule.readings().states();
        int last = schedule.steps().size() - 1;
        String shown = states.keySet().stream().findFirst().orElse(InstructionSchedule.replyOf(last));
        if (symptom.isOf(CheckKind.INVARIANT) || symptom.isOf(CheckKind.KEYS)) {
            return rejecting(shown).stream().toList();
        } else if (!states.isEmpty()) {
            return states.entrySet().stream()
                    .flatMap(state -> atPath(state.getKey(), read(state.getValue())).stream())
                    .toList();
        } else if (symptom.step().isEmpty() || !(schedule.steps().get(last) instanceof Step.Command)) {
            return aboutEach(any -> true);
        } else if (!schedule.answered().contains(last)) {
            throw new InexpressibleException(
                    "an export cannot send " + repro.script().steps().get(last).name() + " as the script has it");
        }
        return atPath(shown, reply(last));
    }

    private List<Condition> aboutEach(Predicate<Step.Command> wanted) {
        return schedule.answered().stream()
                .filter(index -> wanted.test(command(index)))
                .flatMap(index -> reply(index).conditions(InstructionSchedule.replyOf(index), ReplyPath.WHOLE).stream())
                .toList();
    }

    private Step.Command command(int index) {
        return (Step.Command) schedule.steps().get(index);
    }

    /** If the recorded wrong value would meet the conditions, as with an extra field, tests for its absence instead. */
    private List<Condition> atPath(String reply, Expected whole) {
        Expected value = asRecorded(whole.at(symptom.path()));
        boolean admitsWrong = symptom.actualReply()
                .filter(wrong -> value.conditions(reply, ReplyPath.WHOLE).stream()
                        .allMatch(condition -> admits(condition, wrong)))
                .isPresent();
        return admitsWrong ? rejecting(reply).stream().toList() : value.conditions(reply, symptom.path());
    }

    /**
     * The recorded value outranks the model's, which knows neither a second server nor a late timer, but not its times.
     */
    private Expected asRecorded(Expected model) {
        Optional<Reply> recorded = symptom.expectedReply();
        if (model.value().isTimeless()) {
            Reply predicted = model.value().still().orElse(Difference.ABSENT);
            // Compared as text, in which a case has kept no byte of an error that is not printable.
            return recorded.filter(value -> !value.toString().equals(predicted.toString()))
                    .map(Expected::always)
                    .orElse(model);
        } else if (recorded.orElse(null) instanceof Reply.Int right
                && symptom.actualReply().orElse(null) instanceof Reply.Int wrong
                && Math.abs((double) right.value() - wrong.value()) < TIMING_MILLIS) {
            throw new InexpressibleException("the time is off by less than an export's own commands can take");
        }
        return model;
    }

    private Optional<Condition> rejecting(String reply) {
        return repro.repeatableActual()
                .flatMap(Evidence.Printed::reply)
                .map(wrong -> new Condition(reply, symptom.path(), new Reject(wrong)));
    }

    private static boolean admits(Condition condition, Reply value) {
        return condition.test() instanceof Expect expect
                && expect.value().equals(condition.path().in(value));
    }

    private List<Condition> about(StateReads.Copy copy) {
        Same same = new Same(copy.original());
        List<Condition> parts = read(copy.query()).at(symptom.path()).conditions(copy.copied(), symptom.path());
        boolean exact = copy.roundTrip() == RoundTrip.RELOAD || copy.roundTrip() == RoundTrip.RESTORE;
        if (exact || parts.size() <= 1) {
            return List.of(new Condition(copy.copied(), symptom.path(), same));
        }
        return parts.stream()
                .filter(part -> part.test() instanceof Expect)
                .filter(part -> part.path().parts().stream().noneMatch(NOT_REPLAYED::contains))
                .map(part -> new Condition(copy.copied(), part.path(), same))
                .toList();
    }

    private Expected read(List<Bytes> query) {
        return new Expected(start, simulations.map(run -> Optional.of(run.read(symptom.database(), query))));
    }

    /** A written reply outranks the model's, which is used where they agree because it knows the kinds of nil. */
    private Expected reply(int index) {
        Expected model = new Expected(start, simulations.map(run -> run.eventualReply(index)));
        List<String> written = repro.stored().replies().get(index);
        if (written == null || model.value().still().map(Reply::lines).equals(Optional.of(written))) {
            return model;
        }
        Reply parsed = ReplyParser.lines(written, repro.script().protocol(), command(index))
                .orElseThrow(() -> new InexpressibleException(
                        "the reply under step " + (index + 1) + " cannot be read", "write it as redis-cli prints it"));
        boolean agrees = model.value().still().map(Reply::lines).equals(Optional.of(parsed.lines()));
        return agrees || !model.value().isTimeless() ? model : Expected.always(parsed);
    }
}
