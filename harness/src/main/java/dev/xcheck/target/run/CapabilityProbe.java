package dev.xcheck.target.run;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.model.call.Lua;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Databases;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.ServerInfo;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Identifies a server, and finds its capabilities by trying each. */
final class CapabilityProbe {
    /** Redis comes last: the others claim a {@code redis_version} too, for the sake of old clients. */
    private static final List<String> PRODUCTS = List.of("valkey", "kvrocks", "dragonfly", "redis");

    private static final Duration SCRIPT_LIMIT = Duration.ofSeconds(3);
    private static final int CLOCK_READINGS = 50;
    private static final int LONGEST_WAKE_MILLIS = 2_000;

    /** A shorter wait for an entry is that of a server which wakes its readers at once, on a busy machine. */
    private static final int SHORTEST_POLL_MILLIS = 50;

    private static final int SLOW_WAKE_MILLIS = 400;

    /** How a server says that it lacks a command, or that its owner has forbidden it. */
    private static final Pattern LIMIT = Pattern.compile(
            "(?i)^NOPERM|^NOPROTO|unknown (sub)?command|not (allowed|permitted|supported)|unsupported|disabled");

    private record Product(String name, String version) {}

    private CapabilityProbe() {}

    static ServerInfo of(ServerRunner runner, Launcher launcher, Optional<String> substitution, Optional<Level> level) {
        try {
            return describe(runner, launcher, substitution, level);
        } catch (ServerFaultException failure) {
            throw new NoServerException(launcher.source() + ", asked what it is: " + failure.account(), failure);
        }
    }

    private static ServerInfo describe(
            ServerRunner runner, Launcher launcher, Optional<String> substitution, Optional<Level> level) {
        Product product = product(runner.session().control());
        requireClock(runner.session().control());
        Fidelity fidelity = level.orElseGet(() -> Level.of(runner)) == Level.EXACT
                ? new ExactFidelity(clockRunsOn(runner.session().control()), false)
                : portable(runner);
        Map<Capability, String> missing = new EnumMap<>(Capability.class);
        missing.putAll(fidelity.ruledOut());
        if (fidelity instanceof PortableFidelity portable && portable.wakeMillis() >= SLOW_WAKE_MILLIS) {
            missing.put(
                    Capability.PROMPT_READS,
                    "a blocked reader waits long for an entry that has come, so few scripts block");
        }
        // Asked first, since trying a server that never lists a client as blocked takes a whole timeout.
        boolean foreign =
                !fidelity.isRedisDerived() || launcher.restrictions().ownership() != Restrictions.Ownership.STARTED;
        Reply unblocked = runner.session().control().ask(Bytes.list("CLIENT", "UNBLOCK", "0"));
        if (fidelity.isRedisDerived() && (foreign ? !(unblocked instanceof Reply.Int) : isLimit(unblocked))) {
            List.of(Capability.BLOCKING, Capability.UNBLOCK)
                    .forEach(capability -> missing.put(capability, "CLIENT UNBLOCK does not work"));
        }
        List<Trace> failedTrials = new ArrayList<>();
        missing.putAll(launcher.ruledOut());
        if (!missing.containsKey(Capability.SCRIPTING)) {
            obstacleToScripting(runner, fidelity).ifPresent(why -> missing.put(Capability.SCRIPTING, why));
        }
        Optional.ofNullable(missing.get(Capability.SCRIPTING))
                .ifPresent(why -> missing.putIfAbsent(Capability.FUNCTIONS, why));
        if (!missing.containsKey(Capability.DATABASES)) {
            obstacleToDatabases(runner).ifPresent(why -> missing.put(Capability.DATABASES, why));
        }
        ClusterNodes.obstacles(runner.session().control(), launcher).forEach(missing::putIfAbsent);
        for (Capability capability : Capability.values()) {
            if (!missing.containsKey(capability) && !trial(capability).steps().isEmpty()) {
                runner.observe(Capability.OBSERVERS.contains(capability) ? Set.of(capability) : Set.of());
                obstacle(runner, trial(capability), fidelity, foreign, failedTrials)
                        .ifPresent(reason -> missing.put(capability, reason));
            }
        }
        if (!missing.containsKey(Capability.MEMORY)
                && LeakProbe.usedMemory(runner.session().control()).isEmpty()) {
            missing.put(Capability.MEMORY, "INFO does not show used_memory");
        }
        Restrictions restrictions = launcher.restrictions();
        if (fidelity.isRedisDerived() && missing.containsKey(Capability.CONFIG)) {
            Profile profile = Profile.of(Release.of(product.name(), product.version()));
            restrictions = restrictions.withNodeLimits(
                    NodeLimitProbe.limits(runner.session().control(), profile));
        }
        return new ServerInfo(
                product.name(),
                product.version(),
                launcher.source(),
                launcher.digest(),
                substitution,
                Optional.ofNullable(
                        ServerSession.fields(runner.session().control().ask(Bytes.list("INFO", "memory")))
                                .get("mem_allocator")),
                fidelity,
                Collections.unmodifiableMap(missing),
                List.copyOf(failedTrials),
                restrictions);
    }

    /**
     * Another implementation's Lua may lack what the script calls, and then never answer. On Redis that is a finding.
     */
    private static Optional<String> obstacleToScripting(ServerRunner runner, Fidelity fidelity) {
        try (Connection connection = runner.session().connect()) {
            connection.write(Step.Command.of("TYPE", "k").inside(Lua.EVAL).sent());
            connection.flush();
            if (Polling.until(SCRIPT_LIMIT, connection::getsInput)) {
                return connection.read() instanceof Reply.Failure refusal
                        ? Optional.of("refused EVAL: " + ServerFaultException.quote(refusal))
                        : Optional.empty();
            }
        }
        runner.discard();
        return Optional.of("EVAL gets no answer").filter(why -> !fidelity.isRedisDerived());
    }

    private static Optional<String> obstacleToDatabases(ServerRunner runner) {
        try (Pipeline spare = runner.session().open(Pipelining.PIPELINED)) {
            return spare.ask(Bytes.list("SELECT", Databases.COUNT - 1)) instanceof Reply.Failure refusal
                    ? Optional.of(
                            "refused SELECT " + (Databases.COUNT - 1) + ": " + ServerFaultException.quote(refusal))
                    : Optional.empty();
        }
    }

    /** An ACL without {@code @dangerous} refuses INFO, but none can refuse HELLO. */
    private static Product product(Pipeline control) {
        Map<String, String> info = ServerSession.fields(control.ask(Bytes.list("INFO", "server")));
        for (String name : PRODUCTS) {
            String version = info.get(name + "_version");
            if (version != null) {
                return new Product(name, version);
            }
        }
        Reply hello = control.ask(Bytes.list("HELLO", "2"));
        return new Product(
                ReplyPath.field(hello, "server").map(Pipeline::text).orElse("unnamed"),
                ReplyPath.field(hello, "version").map(Pipeline::text).orElse("unknown"));
    }

    /** Times how long a blocked reader waits for an entry that has come. */
    private static Fidelity portable(ServerRunner runner) {
        Profile none = new PortableFidelity().standard();
        Trace trace = runner.attempt(
                        Script.of("@1 XREAD BLOCK 0 STREAMS k 0", "XADD k 1-0 f v"),
                        new PortableFidelity(LONGEST_WAKE_MILLIS / 2, none),
                        Pipelining.PIPELINED)
                .trace();
        return new PortableFidelity(
                trace.exchanges().stream()
                        .filter(exchange -> !exchange.woken().isEmpty())
                        .mapToLong(exchange ->
                                exchange.clock().latest() - exchange.clock().earliest())
                        .filter(millis -> millis >= SHORTEST_POLL_MILLIS)
                        .sum(),
                none);
    }

    private static void requireClock(Pipeline control) {
        ServerFaultException.unlessRefused("TIME", control.askTime());
    }

    /** TIME tells microseconds, so a few readings are enough. Where MULTI is forbidden, the clock may do anything. */
    private static boolean clockRunsOn(Pipeline control) {
        if (!control.ask(Bytes.list("MULTI")).equals(Reply.Status.OK)) {
            return true;
        }
        for (int i = 0; i < CLOCK_READINGS; i++) {
            control.send(Bytes.list("TIME"), queued -> {});
        }
        return Set.copyOf(control.ask(Bytes.list("EXEC")).items()).size() != 1;
    }

    private static boolean isLimit(ServerFaultException seen, boolean foreign) {
        return foreign
                ? seen.refusal().isPresent() || seen.kind() == ServerFaultException.Kind.NEVER_BLOCKED
                : seen.refusal().filter(CapabilityProbe::isLimit).isPresent();
    }

    private static boolean isLimit(Reply reply) {
        return reply instanceof Reply.Failure error
                && LIMIT.matcher(error.text().chars()).find();
    }

    /**
     * Why the capability cannot be used. Any failure but a refusal is also a finding.
     *
     * @param foreign whether the server is not Redis as xcheck sets it up. It may then refuse in any words, and may not
     *     show its clients as blocked
     */
    private static Optional<String> obstacle(
            ServerRunner runner, Script trial, Fidelity fidelity, boolean foreign, List<Trace> failed) {
        try {
            ScriptExecution.Outcome first = runner.attempt(trial, fidelity, Pipelining.PIPELINED);
            Optional<String> cause = first.cause();
            if (cause.isEmpty()
                    || first.seen().filter(seen -> isLimit(seen, foreign)).isPresent()) {
                return cause;
            }
            // A server killed from outside says nothing about the capability, which must not be dropped for that.
            if (runner.attempt(trial, fidelity, Pipelining.PIPELINED).cause().isEmpty()) {
                throw new NoServerException("lost the server before checking began: " + cause.get());
            }
            failed.add(first.trace());
            return Optional.of("the server fails its trial: " + cause.get());
        } catch (BadInputException refusedSetting) {
            return Optional.ofNullable(refusedSetting.getMessage());
        }
    }

    /**
     * A script that tries the capability. One with no steps follows from what is known already. None makes a stream:
     * those failures are left to scripts that shrink.
     */
    private static Script trial(Capability capability) {
        Script plain = Script.of("SET k v");
        Settings usual = Settings.DEFAULT;
        return switch (capability) {
            case EVENTS, INVALIDATION, PROPAGATION, KEYS, MEMORY -> plain;
            case RESP3 -> plain.withProtocol(Protocol.RESP3);
            case CONFIG ->
                plain.withSettings(usual.with(Settings.NODE_ENTRIES, "2").with(Settings.NODE_BYTES, "200"));
            case DEFRAG -> plain.withSettings(usual.with(Settings.DEFRAG, "yes"));
            case UNBLOCK, EXACT_TIMES, PROMPT_READS, SCRIPTING, DATABASES, CLUSTER, ATOMIC_MIGRATION, SLOT_STATS ->
                Script.of();
            case FUNCTIONS -> plain.mapCommands(command -> command.inside(Lua.FUNCTION));
            case BLOCKING -> Script.of("XREAD BLOCK 0 STREAMS k $");
            case RELOAD -> Script.of("SET k v", "DEBUG RELOAD");
            case RESTART -> Script.of("SET k v", "!restart");
            case RESTORE -> Script.of("SET k v", "!restore k");
            case AOF -> plain.withSettings(usual.withFinalChecks(Set.of(RoundTrip.AOF, RoundTrip.REWRITE)));
            case REPLICA -> plain.withSettings(usual.withFinalChecks(Set.of(RoundTrip.REPLICA)));
        };
    }
}
