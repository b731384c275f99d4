package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Settings;
import dev.xcheck.target.Restrictions;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.run.ServerConfig;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/** What xcheck may do to one external server: what both its owner and the server itself allow. */
record ExternalServerPolicy(KeySandbox.Rules rules, Restrictions restrictions, Map<Capability, String> ruledOut) {
    private static final String NOT_OURS = "xcheck did not start this server";
    private static final String NOT_DISPOSABLE = "not on a lent server without --disposable";

    /**
     * Asks the server.
     *
     * @throws BadInputException if it holds keys, or may, and the owner has not allowed that
     */
    static ExternalServerPolicy of(
            ServerInspection inspection,
            Supplier<Connection> connections,
            ExternalServerOptions external,
            Cleanup cleanup) {
        String source = inspection.source();
        Optional<String> otherKeys = inspection.otherKeys();
        if (otherKeys.isPresent() && !external.allowData()) {
            throw new BadInputException(
                    "the " + source + " " + otherKeys.get()
                            + ". xcheck keeps to keys of its own, but fuzzing can crash a server: to accept that, add --allow-data");
        }
        KeyPrefix prefix = inspection.ownPrefix();
        Set<String> barred = new HashSet<>(Set.of("FLUSHALL", "CONFIG SET", "DEBUG RELOAD"));
        if (external.disposable()) {
            barred.removeIf(name -> !name.equals("FLUSHALL") || otherKeys.isEmpty());
        }
        KeySandbox.Rules rules = new KeySandbox.Rules(source, prefix, barred, Set.of(), cleanup::add);
        Map<String, String> forbidden = new TreeMap<>();
        Set<String> permitted = new HashSet<>(AclProbe.harmless());
        try (Pipeline pipeline = new Pipeline(() -> rules.guard(connections.get()), Pipelining.PIPELINED)) {
            forbidden.putAll(AclProbe.forbidden(pipeline, source));
            permitted.removeAll(forbidden.keySet());
            if (external.disposable()) {
                obstacleToFlushing(pipeline, otherKeys).ifPresent(why -> forbidden.put("FLUSHALL", why));
                obstacleToConfiguring(pipeline, cleanup).ifPresent(why -> forbidden.put("CONFIG SET", why));
            } else {
                forbidden.putAll(Map.of("FLUSHALL", NOT_DISPOSABLE, "CONFIG SET", NOT_DISPOSABLE));
            }
        }
        Restrictions.Ownership ownership =
                external.disposable() ? Restrictions.Ownership.DISPOSABLE : Restrictions.Ownership.SHARED;
        return new ExternalServerPolicy(
                new KeySandbox.Rules(source, prefix, barred, permitted, cleanup::add),
                new Restrictions(ownership, Collections.unmodifiableMap(forbidden), Optional.empty()),
                ruledOut(external, forbidden));
    }

    boolean allowsConfiguring() {
        return !ruledOut.containsKey(Capability.CONFIG);
    }

    private static Optional<String> obstacleToFlushing(Pipeline pipeline, Optional<String> otherKeys) {
        return otherKeys.map(why -> "the server " + why).or(() -> refusal(pipeline.ask(Bytes.list("FLUSHALL"))));
    }

    /** Settings may be changed only if they can be read, and so restored. */
    private static Optional<String> obstacleToConfiguring(Pipeline pipeline, Cleanup cleanup) {
        Map<String, String> owners = new ServerConfig(pipeline).read();
        String entries = owners.get(Settings.NODE_ENTRIES);
        if (entries == null || !owners.containsKey(Settings.NODE_BYTES)) {
            return Optional.of("CONFIG GET does not show the node limits");
        }
        Optional<String> obstacle = refusal(pipeline.ask(Bytes.list("CONFIG", "SET", Settings.NODE_ENTRIES, entries)));
        if (obstacle.isEmpty()) {
            cleanup.add(owners);
        }
        return obstacle;
    }

    private static Optional<String> refusal(Reply reply) {
        return reply instanceof Reply.Failure ? Optional.of("the server forbids it") : Optional.empty();
    }

    private static Map<Capability, String> ruledOut(ExternalServerOptions external, Map<String, String> forbidden) {
        Map<Capability, String> ruledOut = new EnumMap<>(Capability.class);
        List.of(
                        Capability.RESTART,
                        Capability.AOF,
                        Capability.REPLICA,
                        Capability.DEFRAG,
                        Capability.CLUSTER,
                        Capability.ATOMIC_MIGRATION,
                        Capability.SLOT_STATS)
                .forEach(capability -> ruledOut.put(capability, NOT_OURS));
        Capability.OBSERVERS.forEach(capability -> ruledOut.put(capability, NOT_OURS));
        ruledOut.put(Capability.SCRIPTING, "no key prefix can confine a script");
        ruledOut.put(Capability.DATABASES, "on a lent server xcheck keeps to one database");
        if (forbidden.containsKey("MULTI")) {
            List.of(Capability.RELOAD, Capability.RESTORE)
                    .forEach(
                            capability -> ruledOut.put(capability, "it needs a transaction, which the server forbids"));
        }
        if (forbidden.containsKey("SET")) {
            ruledOut.putIfAbsent(Capability.RESTORE, "trying it out needs SET, which the server forbids");
        }
        if (!external.disposable()) {
            ruledOut.put(Capability.RELOAD, NOT_DISPOSABLE);
        }
        Optional.ofNullable(forbidden.get("CONFIG SET")).ifPresent(why -> ruledOut.put(Capability.CONFIG, why));
        return ruledOut;
    }
}
