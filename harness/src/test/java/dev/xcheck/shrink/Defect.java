package dev.xcheck.shrink;

import dev.xcheck.generate.Forgetful;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A defect planted in a server that is the model, as the test that a shrinker is given. */
record Defect(String name, Function<Script, Optional<FailingScript>> test) {
    static final Profile INTENDED = Profile.named("redis-8.8.0").withoutDefects();
    static final Plan PLAN = new Plan(
            INTENDED,
            CommandSpecs.names(),
            EnumSet.allOf(Protocol.class),
            EnumSet.allOf(Capability.class),
            EnumSet.allOf(RoundTrip.class),
            false);

    private static final long NOW = 1_750_000_000_000L;
    private static final Map<Integer, Script> SCRIPTS = new ConcurrentHashMap<>();

    /** The server goes wrong in this command when it meets this rule. */
    static Defect at(String command, Mark rule) {
        return when(
                command + " at " + rule.id(),
                command,
                (outcome, state) -> outcome.marks().contains(rule));
    }

    /** The server goes wrong in this command when its outcome and the state that it leaves pass the test. */
    static Defect when(String name, String command, BiPredicate<Outcome, KeyspaceView> wrong) {
        return new Defect(name, script -> {
            ModelRunner runner = new ModelRunner(script, INTENDED);
            return first(
                    script,
                    command,
                    step -> wrong.test(
                            runner.play(step, () -> NOW), runner.model().keyspace()));
        });
    }

    /** The server has the quirk, and shows it in a reply to this command. */
    static Defect of(Quirk quirk, String command) {
        return new Defect(quirk + " in " + command, script -> {
            ModelRunner intended = new ModelRunner(script, INTENDED);
            ModelRunner server = new ModelRunner(script, INTENDED.with(quirk, true));
            return first(
                    script,
                    command,
                    step -> !intended.play(step, () -> NOW)
                            .reply()
                            .equals(server.play(step, () -> NOW).reply()));
        });
    }

    /** The server makes the slip, and shows it in any command. */
    static Defect of(Forgetful.Slip slip) {
        return new Defect(
                slip.toString(),
                script -> Optional.ofNullable(
                                Forgetful.shown(List.of(slip), script, INTENDED).get(slip))
                        .map(step -> new FailingScript(script, step)));
    }

    /** The first generated scripts that show the defect. */
    Stream<FailingScript> hits(int count) {
        return IntStream.range(0, 20_000)
                .mapToObj(
                        index -> test.apply(SCRIPTS.computeIfAbsent(index, unmade -> Generator.script(PLAN, 7, index))))
                .flatMap(Optional::stream)
                .limit(count);
    }

    Script shrink(FailingScript start) {
        return Shrinker.shrink(start, test, INTENDED, 2_000, () -> false).script();
    }

    Script shrink(Script start) {
        return shrink(test.apply(start).orElseThrow());
    }

    private static Optional<FailingScript> first(Script script, String command, Predicate<Step> goesWrong) {
        for (int i = 0; i < script.steps().size(); i++) {
            Step step = script.steps().get(i);
            if (goesWrong.test(step)
                    && step instanceof Step.Command sent
                    && sent.name().equals(command)) {
                return Optional.of(new FailingScript(script, i));
            }
        }
        return Optional.empty();
    }

    @Override
    public String toString() {
        return name;
    }
}
