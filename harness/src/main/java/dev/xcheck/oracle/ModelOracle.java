package dev.xcheck.oracle;

import dev.xcheck.cases.Case;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.ExecutedCommands;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.model.WrittenReplyChecker;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Workers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The default oracle: compares a server with the model, under the switches that its probes have shown. */
record ModelOracle(Workers workers, ProbedServer target) implements Oracle {

    @Override
    public List<ProbedServer> servers() {
        return List.of(target);
    }

    @Override
    public ServerDescription description() {
        return target.description(Optional.empty());
    }

    @Override
    public CheckedTrace check(Trace trace, Profile held) {
        return target.check(trace, held);
    }

    /** A reply that the case spells out counts unless another failure may be the reason why it differs. */
    @Override
    public CheckedTrace check(Case stored, Trace trace, Profile held) {
        CheckedTrace checked = check(trace, held);
        List<Failure> failures = new ArrayList<>(checked.failures());
        Suppressions log = new Suppressions();
        for (Mismatch written : WrittenReplyChecker.check(
                stored.script(),
                stored.replies(),
                trace,
                stored.header(Case.Header.FOUND).isPresent())) {
            int step = written.step();
            if (!runs(CheckKind.REPLY)
                    || step >= checked.result().steps()
                    || !trace.script()
                            .steps()
                            .get(step)
                            .equals(stored.script().steps().get(step))) {
                continue;
            }
            if (failures.stream().noneMatch(other -> mayChangeReply(other, trace, step))) {
                failures.add(new Failure(trace.script(), held, written));
                break;
            }
            log.tolerate(Tolerance.WRITTEN_AFTER_FAILURE, trace.script(), step);
        }
        return new CheckedTrace(failures, checked.result().upTo(checked.result().steps(), log.all()));
    }

    /**
     * A side effect, a copy made after the last step, and a field that a dump lacks leave later replies as they are.
     */
    private static boolean mayChangeReply(Failure failure, Trace trace, int step) {
        int at = failure.mismatch().step();
        boolean inFinalCheck =
                failure.check().isFinal() && at == failure.script().steps().size() - 1;
        return at <= step
                && !inFinalCheck
                && !failure.check().isOfSideEffect()
                && !failure.signature().isOfShape()
                && reachesKeyOf(failure, trace, step);
    }

    /** A step that names no key, such as EXEC, may be about any. */
    private static boolean reachesKeyOf(Failure failure, Trace trace, int step) {
        int at = failure.mismatch().step();
        List<Bytes> harmed = trace.script().steps().get(at).keys();
        List<Bytes> asked = trace.script().steps().get(step).keys();
        return harmed.isEmpty()
                || asked.isEmpty()
                || !Collections.disjoint(
                        asked,
                        ExecutedCommands.of(trace)
                                .spread(
                                        Stream.concat(harmed.stream(), failure.keys().stream())
                                                .toList(),
                                        at,
                                        step));
    }

    @Override
    public List<Failure> departures() {
        return target.probes().departures();
    }

    @Override
    public List<Failure> oddAnswers() {
        return target.oddAnswers();
    }

    @Override
    public Optional<ProbedServer> heldToItsRelease() {
        return Optional.of(target);
    }

    @Override
    public Set<CheckKind> possibleChecks() {
        return EnumSet.complementOf(EnumSet.of(CheckKind.UPGRADE));
    }

    @Override
    public Optional<String> obstacle(Case stored, boolean shouldFail) {
        return stored.isOnlyOnReference()
                ? Optional.of("it is about a difference from a second server, and needs --against")
                : Optional.empty();
    }

    @Override
    public boolean wouldShow(Case stored, boolean accepted) {
        return accepted || isOfRelease(stored);
    }

    @Override
    public String lacking() {
        return "not in this server";
    }
}
