package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What MEMORY USAGE says of a stream must fall when a node is freed, and agree with what it says of a copy. */
record UsageChecker(Script script, int index, ObservedEffects.Usage usage) {
    /** A server may set this much aside for the entries that its last node has yet to get. A copy has no such room. */
    private static final long MOST_SPARE_BYTES = 4096;

    /** An allocator rounds each size up, by an eighth on average. */
    private static final int ROUNDING_PART = 8;

    /** A radix tree or a hash table that has been larger keeps a little of that. */
    private static final int BYTES_A_TABLE = 128;

    private static final int BYTES_AN_ITEM = 16;

    static Stream<Mismatch> check(Trace trace) {
        List<Trace.Exchange> exchanges = trace.exchanges();
        return IntStream.range(1, exchanges.size())
                .boxed()
                .flatMap(index -> exchanges
                        .get(index)
                        .effects()
                        .usage()
                        .flatMap(usage -> new UsageChecker(trace.script(), index, usage)
                                .compare(exchanges.get(index - 1), exchanges.get(index)))
                        .stream());
    }

    private Optional<Mismatch> compare(Trace.Exchange previous, Trace.Exchange exchange) {
        Optional<StreamSnapshot.Part> was = dump(previous, usage.before());
        Optional<StreamSnapshot.Part> is = dump(exchange, usage.after());
        if (is.isPresent()
                && !script.letsKeysExpire()
                && !(usage.after().reply() instanceof Reply.Int size && size.value() > 0)) {
            return Optional.of(mismatch(
                    "not positive",
                    "leaves a stream for which MEMORY USAGE gives no size",
                    EffectText.POSITIVE,
                    "it is " + usage.after().reply()));
        }
        if (!(usage.before().reply() instanceof Reply.Int before
                        && usage.after().reply() instanceof Reply.Int after)
                || was.isEmpty()
                || is.isEmpty()) {
            return Optional.empty();
        }
        Step step = script.steps().get(index);
        String values = "it was " + before.value() + ", and is " + after.value();
        if (step instanceof Step.Command && !step.name().equals("COPY")) {
            return Optional.of(mismatch(
                            "does not fall", "frees a node, and MEMORY USAGE does not fall", EffectText.LESS, values))
                    .filter(any -> nodes(is.get()) < nodes(was.get()) && after.value() >= before.value());
        }
        // A reader that was blocked may have changed the copy.
        boolean copied = exchange.woken().isEmpty() && exchange.reply().stream().allMatch(Reply.Int.of(1)::equals);
        long slack = slack(was.get(), Math.min(before.value(), after.value()), before.value())
                + (after.value() < before.value() ? removedNames() : 0);
        return Optional.of(mismatch(
                        "differs from a copy's",
                        "makes a copy whose MEMORY USAGE is far from the original's",
                        EffectText.within(slack),
                        values))
                .filter(any -> copied && Math.abs(before.value() - after.value()) > slack);
    }

    private long slack(StreamSnapshot.Part stream, long smaller, long original) {
        long tables = 2 + stream.number("iids-added").orElse(0);
        long items = nodes(stream);
        for (StreamSnapshot.Part group : stream.parts("groups")) {
            tables += 1 + group.parts("consumers").size();
            items += group.number("pel-count").orElse(0);
        }
        return BYTES_A_TABLE * tables
                + BYTES_AN_ITEM * items
                + smaller / ROUNDING_PART
                + Math.abs(key(usage.before()).length() - key(usage.after()).length())
                + (nodes(stream) == 0 ? 0 : spareBytes(original));
    }

    /** A radix tree may keep the room of each name that it has lost, which a copy does not need. */
    private long removedNames() {
        return script.first(index)
                .commands()
                .filter(command -> command.name().matches("XGROUP (DESTROY|DELCONSUMER)"))
                .mapToLong(command ->
                        command.words().get(command.words().size() - 1).length())
                .sum();
    }

    /** The room is as large as a node may be. A server that reports less than that in all does not count it. */
    private long spareBytes(long original) {
        Stream<Bytes> limits = Stream.concat(
                Stream.of(Bytes.of(script.settings().config().getOrDefault(Settings.NODE_BYTES, "0"))),
                script.commands()
                        .filter(command -> command.name().equals("CONFIG SET"))
                        .flatMap(command -> command.words(Role.NUMBER).stream()));
        return limits.flatMapToLong(limit -> limit.integer().stream())
                .map(limit -> limit == 0 ? MOST_SPARE_BYTES : Math.min(limit + limit / 4, MOST_SPARE_BYTES))
                .filter(spare -> spare * 4 / 5 <= original)
                .max()
                .orElse(0);
    }

    private static long nodes(StreamSnapshot.Part stream) {
        return stream.number("radix-tree-keys").orElse(0);
    }

    private static Bytes key(Trace.Observation observation) {
        return observation.query().get(2);
    }

    private static Optional<StreamSnapshot.Part> dump(Trace.Exchange exchange, Trace.Observation usage) {
        return exchange.state().stream()
                .filter(dump -> StreamSnapshot.isWhole(dump) && key(dump).equals(key(usage)))
                .flatMap(dump -> StreamSnapshot.of(dump).stream())
                .map(StreamSnapshot::stream)
                .findFirst();
    }

    private Mismatch mismatch(String kind, String words, String expected, String values) {
        String step = script.steps().get(index).name();
        return new Mismatch(
                new Signature(CheckKind.MEMORY, "usage", step, new DifferenceKind.Other(kind)),
                Severity.COUNTER,
                step + " " + words,
                index,
                new Evidence(
                        usage.after().query(),
                        ReplyPath.WHOLE,
                        Evidence.Printed.described(expected),
                        Evidence.Printed.described("it is not"),
                        values));
    }
}
