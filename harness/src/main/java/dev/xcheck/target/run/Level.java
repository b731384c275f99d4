package dev.xcheck.target.run;

import dev.xcheck.check.PortableFidelity;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.text.EnumNames;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How closely a server is compared, as {@code --level} names it. */
public enum Level {
    EXACT,
    PORTABLE;

    /** A long value that fills a node under any usual limit. */
    private static final Bytes LONG_VALUE = Bytes.of("v".repeat(1 << 15));

    /** The types that Redis and Valkey give a stream in a dump, with room for later ones. */
    private static final int FIRST_STREAM_TYPE = 15;

    private static final int LAST_STREAM_TYPE = 40;

    /** A dump ends in a version of two bytes and a checksum of eight. */
    private static final int FOOTER_BYTES = 10;

    /**
     * Exact for a server that stores a stream in Redis's nodes. Having the fields does not show that, since a fake can
     * make them up; and a wrong count does not disprove it, since that may be a bug.
     */
    static Level of(ServerRunner runner) {
        Step.Command describe = Step.Command.of("XINFO", "STREAM", "k");
        Script trial = Script.of()
                .withSteps(List.of(
                        Step.Command.of("XADD", "k", "1-0", "f", "v"),
                        Step.Command.of("DUMP", "k"),
                        Step.Command.of("XADD", "k", "2-0", "f", "v"),
                        describe,
                        Step.Command.of("XADD", "k", "3-0", "f", LONG_VALUE),
                        describe));
        Trace trace = runner.attempt(trial, new PortableFidelity(), Pipelining.PIPELINED)
                .trace();
        boolean hasFields = trace.exchanges().stream()
                .anyMatch(exchange -> field(exchange, "radix-tree-keys")
                        .or(() -> field(exchange, "radix-tree-nodes"))
                        .isPresent());
        boolean countsNodes = trace.exchanges().stream()
                .flatMap(exchange -> field(exchange, "radix-tree-keys").stream())
                .toList()
                .equals(Stream.of(1, 2).map(Reply.Int::of).toList());
        return (hasFields || trace.exchanges().isEmpty())
                        && (countsNodes
                                || trace.fault().isPresent()
                                || trace.exchanges().stream().anyMatch(Level::isDumpOfRedis))
                ? EXACT
                : PORTABLE;
    }

    private static Optional<Reply> field(Trace.Exchange exchange, String name) {
        return exchange.reply().flatMap(reply -> ReplyPath.field(reply, name));
    }

    private static boolean isDumpOfRedis(Trace.Exchange exchange) {
        String dump = exchange.reply().map(Pipeline::text).orElse("");
        return dump.length() > FOOTER_BYTES
                && dump.charAt(0) >= FIRST_STREAM_TYPE
                && dump.charAt(0) <= LAST_STREAM_TYPE
                && dump.charAt(dump.length() - FOOTER_BYTES + 1) == 0;
    }

    @Override
    public String toString() {
        return EnumNames.of(this);
    }
}
