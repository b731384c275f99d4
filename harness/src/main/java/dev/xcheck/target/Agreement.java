package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Ability;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Syntax;
import dev.xcheck.target.lent.Lending;
import dev.xcheck.target.lent.Prefix;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What xcheck may do to one lent server: what both its owner and the server itself allow. */
record Agreement(Fence.Rules rules, Restrictions restrictions, Map<Ability, String> ruledOut) {
    private static final String NOT_OURS = "xcheck did not start this server";
    private static final String NOT_DISPOSABLE = "not on a lent server without --disposable";

    /**
     * Asks the server, on a new connection.
     *
     * @throws BadInputException if it holds keys, or may, and the owner has not allowed that
     */
    static Agreement reach(Connection connection, String source, Lending lending, Debts debts) {
        Pipeline pipeline = new Pipeline(connection, Pipelining.PIPELINED);
        Inspection inspection = new Inspection(pipeline, source);
        Optional<String> otherKeys = inspection.otherKeys();
        if (otherKeys.isPresent() && !lending.allowData()) {
            throw new BadInputException(
                    "the " + source + " " + otherKeys.get()
                            + ". xcheck keeps to keys of its own, but fuzzing can crash a server: to accept that, add --allow-data");
        }
        Prefix prefix = inspection.ownPrefix();
        Set<String> barred = new HashSet<>(Set.of("FLUSHALL", "CONFIG SET", "DEBUG RELOAD"));
        if (lending.disposable()) {
            barred.removeIf(name -> !name.equals("FLUSHALL") || otherKeys.isEmpty());
        }
        connection.filter(new Fence(new Fence.Rules(source, prefix, barred, Set.of(), debts::owe)));

        Map<String, String> forbidden = new TreeMap<>(Permissions.forbidden(pipeline, source));
        Set<String> permitted = new HashSet<>(Syntax.commands());
        permitted.removeIf(name -> forbidden.containsKey(name) || Permissions.SERVER_WIDE.contains(name));
        if (lending.disposable()) {
            obstacleToFlushing(pipeline, otherKeys).ifPresent(why -> forbidden.put("FLUSHALL", why));
            obstacleToConfiguring(pipeline, debts).ifPresent(why -> forbidden.put("CONFIG SET", why));
        } else {
            forbidden.putAll(Map.of("FLUSHALL", NOT_DISPOSABLE, "CONFIG SET", NOT_DISPOSABLE));
        }
        Restrictions.Tenure tenure =
                lending.disposable() ? Restrictions.Tenure.DISPOSABLE : Restrictions.Tenure.PRECIOUS;
        return new Agreement(
                new Fence.Rules(source, prefix, barred, permitted, debts::owe),
                new Restrictions(tenure, Collections.unmodifiableMap(forbidden), Optional.empty()),
                ruledOut(lending, forbidden));
    }

    boolean allowsConfiguring() {
        return !ruledOut.containsKey(Ability.CONFIG);
    }

    private static Optional<String> obstacleToFlushing(Pipeline pipeline, Optional<String> otherKeys) {
        return otherKeys.map(why -> "the server " + why).or(() -> refusal(pipeline.ask(Bytes.list("FLUSHALL"))));
    }

    /** Only what could be read can be put back. */
    private static Optional<String> obstacleToConfiguring(Pipeline pipeline, Debts debts) {
        Map<String, String> owners = new Parameters(pipeline).read();
        String entries = owners.get(Settings.NODE_ENTRIES);
        if (entries == null || !owners.containsKey(Settings.NODE_BYTES)) {
            return Optional.of("CONFIG GET does not show the node limits");
        }
        Optional<String> obstacle = refusal(pipeline.ask(Bytes.list("CONFIG", "SET", Settings.NODE_ENTRIES, entries)));
        if (obstacle.isEmpty()) {
            debts.owe(owners);
        }
        return obstacle;
    }

    private static Optional<String> refusal(Reply reply) {
        return reply instanceof Reply.Failure ? Optional.of("the server forbids it") : Optional.empty();
    }

    private static Map<Ability, String> ruledOut(Lending lending, Map<String, String> forbidden) {
        Map<Ability, String> ruledOut = new EnumMap<>(Ability.class);
        List.of(Ability.RESTART, Ability.AOF, Ability.REPLICA, Ability.DEFRAG)
                .forEach(ability -> ruledOut.put(ability, NOT_OURS));
        if (forbidden.containsKey("MULTI")) {
            List.of(Ability.RELOAD, Ability.RESTORE)
                    .forEach(ability -> ruledOut.put(ability, "it needs a transaction, which the server forbids"));
        }
        if (forbidden.containsKey("SET")) {
            ruledOut.putIfAbsent(Ability.RESTORE, "trying it out needs SET, which the server forbids");
        }
        if (!lending.disposable()) {
            ruledOut.put(Ability.RELOAD, NOT_DISPOSABLE);
        }
        Optional.ofNullable(forbidden.get("CONFIG SET")).ifPresent(why -> ruledOut.put(Ability.CONFIG, why));
        return ruledOut;
    }
}
