package dev.xcheck.campaign;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.Target;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** The model posing as Redis 8.8.0, with defects planted in it: a server whose every bug is known to the test. */
public record PlantedTarget(Profile profile, List<Defect> defects) implements Target, Runner {
    private static final Profile PROFILE = Profile.named("redis-8.8.0").withoutDefects();
    private static final long NOW = 1_800_000_000_000L;

    /** A way to go wrong. */
    public interface Defect {
        /** The defect as it is when a script begins. One that remembers commands gives a new instance. */
        default Defect forOneScript() {
            return this;
        }

        /** What the server does in place of the command. */
        default Step.Command mishear(Step.Command command) {
            return command;
        }

        /** What it answers in place of the right reply. */
        default Reply misreport(Step.Command command, Reply right) {
            return right;
        }

        /** The assertion that it dies of. */
        default Optional<String> crash(Step.Command command, Reply right) {
            return Optional.empty();
        }
    }

    public static PlantedTarget with(Defect... defects) {
        return new PlantedTarget(PROFILE, List.of(defects));
    }

    /** One that still says that it is Redis 8.8.0, and behaves as the profile says. */
    public static PlantedTarget posingAs(Profile profile) {
        return new PlantedTarget(profile, List.of());
    }

    @Override
    public Runner open() {
        return this;
    }

    @Override
    public ServerInfo server() {
        var missing =
                EnumSet.complementOf(EnumSet.of(Capability.RESP3, Capability.CONFIG, Capability.PROMPT_READS)).stream()
                        .collect(toMap(capability -> capability, capability -> "the model has none"));
        return new ServerInfo(
                "redis",
                "8.8.0",
                "the model",
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                ExactFidelity.PLAIN,
                missing,
                List.of(),
                Restrictions.NONE);
    }

    @Override
    public Trace run(Script script) {
        return run(script, StateQueries.XINFO_FULL);
    }

    public Trace run(Script script, StateQueries.Style dumps) {
        return new PlantedTarget(
                        profile, defects.stream().map(Defect::forOneScript).toList())
                .play(script, dumps);
    }

    private Trace play(Script script, StateQueries.Style dumps) {
        ModelRunner server = new ModelRunner(script, profile);
        List<Trace.Exchange> exchanges = new ArrayList<>();
        long now = NOW;
        for (List<List<Bytes>> queries : StateQueries.of(script, dumps)) {
            Step step = script.steps().get(exchanges.size());
            long start = now;
            if (!(step instanceof Step.Command command)) {
                if (step instanceof Step.Wait wait) {
                    now += wait.millis();
                    server.model().timer().runAt(now);
                }
                long end = now;
                List<Trace.Observation> after = queries.stream()
                        .map(query -> new Trace.Observation(query, answer(server, new Step.Command(99, query), end)))
                        .toList();
                exchanges.add(new Trace.Exchange(Optional.empty(), List.of(), after, new Trace.Span(start, end)));
                continue;
            }
            Reply reply = answer(server, command, start);
            for (Defect defect : defects) {
                Optional<Trace.Fault> fault = defect.crash(command, reply)
                        .map(cause -> new Trace.Fault(
                                cause.startsWith("assertion") ? Trace.Fault.Kind.ASSERTION : Trace.Fault.Kind.CRASH,
                                exchanges.size(),
                                Optional.empty(),
                                cause,
                                "log: " + cause));
                if (fault.isPresent()) {
                    return new Trace(script, exchanges, List.of(), fault);
                }
            }
            List<Trace.Observation> state = queries.stream()
                    .map(query -> new Trace.Observation(query, answer(server, new Step.Command(99, query), start)))
                    .toList();
            exchanges.add(new Trace.Exchange(Optional.of(reply), List.of(), state, new Trace.Span(start, start)));
        }
        return new Trace(script, exchanges, List.of(), Optional.empty());
    }

    private Reply answer(ModelRunner server, Step.Command command, long now) {
        Step.Command parsed = command;
        for (Defect defect : defects) {
            parsed = defect.mishear(parsed);
        }
        Reply reply = server.play(parsed, () -> now).reply().orElseThrow();
        for (Defect defect : defects) {
            reply = defect.misreport(command, reply);
        }
        return reply;
    }

    @Override
    public void close() {}
}
