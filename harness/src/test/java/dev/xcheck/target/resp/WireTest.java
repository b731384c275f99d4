package dev.xcheck.target.resp;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.run.ServerTarget;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class WireTest {
    private static final Duration BRIEF = Duration.ofMillis(200);
    private static final String TIME = "*2\r\n$10\r\n1700000000\r\n$6\r\n123999\r\n";
    private static final Reply ONE = new Reply.Int(1);

    static Stream<Arguments> frames() {
        String large = "\r\n\u00ff".repeat(400_000);
        return Stream.of(
                arguments("+OK\r\n", Reply.Status.OK),
                arguments("$2\r\nOK\r\n", new Reply.Bulk(Bytes.of("OK"))),
                arguments("$0\r\n\r\n", new Reply.Bulk(Bytes.EMPTY)),
                arguments("$1200000\r\n" + large + "\r\n", new Reply.Bulk(new Bytes(large))),
                arguments("-ERR \u00ff\0\r\n", new Reply.Failure(new Bytes("ERR \u00ff\0"))),
                arguments(":-9223372036854775808\r\n", new Reply.Int(Long.MIN_VALUE)),
                arguments(":18446744073709551615\r\n", new Reply.OtherScalar(':', Bytes.of("18446744073709551615"))),
                arguments(":007\r\n", new Reply.OtherScalar(':', Bytes.of("007"))),
                arguments(",1.5\r\n", new Reply.OtherScalar(',', Bytes.of("1.5"))),
                arguments("$-1\r\n", Reply.Nil.BULK),
                arguments("*-1\r\n", Reply.Nil.ARRAY),
                arguments("_\r\n", Reply.Nil.RESP3),
                arguments("*2\r\n:1\r\n:1\r\n", new Reply.Array(List.of(ONE, ONE))),
                arguments("%1\r\n:1\r\n:1\r\n", new Reply.Pairs(List.of(ONE, ONE))),
                arguments("~1\r\n:1\r\n", new Reply.OtherAggregate('~', List.of(ONE))));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("frames")
    void readsAFrameExactlyAndNoFurther(String frame, Reply expected) throws IOException {
        try (MockServer server = MockServer.saying(frame + ":1\r\n")) {
            assertThat(server.connection().read()).isEqualTo(expected);
            assertThat(server.connection().read()).isEqualTo(ONE);
        }
    }

    @ParameterizedTest(name = "{index}")
    @ValueSource(
            strings = {
                "OK\r\n",
                "+OK\n",
                "+OK\rx",
                ":1x\r\n",
                ":\r\n",
                "$\r\n",
                "$-2\r\n",
                "$18446744073709551617\r\n",
                "$1\r\nab\r\n",
                "*x\r\n",
                "%-1\r\n",
                "_x\r\n"
            })
    void refusesAMalformedFrame(String frame) throws IOException {
        try (MockServer server = MockServer.saying(frame)) {
            assertBreaks(server.connection()::read, ServerFaultException.Kind.OUT_OF_STEP, "malformed reply");
        }
    }

    static Stream<String> oversized() {
        return Stream.of(
                "$2147483647\r\n",
                "$999999999999999999\r\n",
                "*4294967297\r\n",
                "*1\r\n".repeat(100_000),
                "+" + "x".repeat(ReplyReader.MAX_LINE_BYTES + 1));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("oversized")
    void refusesAFramePastALimit(String frame) throws IOException {
        try (MockServer server = MockServer.saying(frame)) {
            assertBreaks(server.connection()::read, ServerFaultException.Kind.WRONG, "oversized reply");
        }
    }

    @Test
    void refusesAReplyWhosePartsAddUpToTooMuch() {
        ReplyReader reader = new ReplyReader(stream("*100000\r\n" + ":1\r\n".repeat(100_000)), 1 << 20);
        assertBreaks(reader::read, ServerFaultException.Kind.WRONG, "oversized reply");
    }

    @Test
    void takesNoMemoryOnTheWordOfAHeader() throws IOException {
        String lies = ("*" + ReplyReader.MAX_ITEMS + "\r\n").repeat(30) + "$" + ReplyReader.MAX_STRING_BYTES + "\r\nx";
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        try (MockServer server = new MockServer(ServerTarget.TIMEOUT, out -> sayAndLeave(out, lies))) {
            long before = threads.getCurrentThreadAllocatedBytes();
            assertBreaks(server.connection()::read, ServerFaultException.Kind.LOST, "dropped the connection");
            assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(ReplyReader.MAX_STRING_BYTES / 2);
        }
    }

    @Test
    void sharesEqualPartsButNotPartsThatOnlyBeginAlike() throws IOException {
        String start = "*2\r\n$50\r\n" + "x".repeat(50) + "\r\n";
        ReplyReader reader = new ReplyReader(stream((start + ":7\r\n").repeat(2) + start + ":1\r\n"));
        Reply first = reader.read();
        assertThat(reader.read()).isSameAs(first);
        List<Reply> other = reader.read().items();
        assertThat(other.get(0)).isSameAs(first.items().get(0));
        assertThat(other.get(1)).isEqualTo(ONE);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 7, 1_000, 1_000_000})
    void readsTheSameHoweverTheBytesArePortioned(int portion) throws IOException {
        StringBuilder frames = new StringBuilder();
        List<Reply> expected = new ArrayList<>();
        Random random = new Random(portion);
        while (frames.length() < 1_000_000) {
            String text = "v".repeat(random.nextInt(4) == 0 ? random.nextInt(20_000) : random.nextInt(3));
            int number = random.nextInt(-1, 2);
            frames.append("*3\r\n$%d\r\n%s\r\n:%d\r\n+%s\r\n".formatted(text.length(), text, number, text));
            expected.add(new Reply.Array(
                    List.of(new Reply.Bulk(Bytes.of(text)), new Reply.Int(number), new Reply.Status(Bytes.of(text)))));
        }
        ReplyReader reader = new ReplyReader(new FilterInputStream(stream(frames.toString())) {
            @Override
            public int read(byte[] bytes, int from, int most) throws IOException {
                return super.read(bytes, from, Math.min(most, portion));
            }
        });
        for (Reply reply : expected) {
            assertThat(reader.read()).isEqualTo(reply);
        }
    }

    @Test
    void givesUpOnAReplyThatTricklesForEver() throws IOException {
        MockServer.Speech trickle = out -> {
            out.write("$1000000\r\n".getBytes(ISO_8859_1));
            while (true) {
                out.write('x');
                Polling.sleep(Duration.ofMillis(10));
            }
        };
        try (MockServer server = new MockServer(BRIEF, trickle)) {
            assertBreaks(server.connection()::read, ServerFaultException.Kind.SILENT, "stopped answering");
        }
    }

    @Test
    void givesUpOnAWriteThatNobodyReads() throws IOException {
        List<Bytes> command = Bytes.list("SET", "k", "x".repeat(40 << 20));
        try (MockServer server = new MockServer(BRIEF, out -> {})) {
            assertBreaks(
                    () -> server.connection().write(command), ServerFaultException.Kind.SILENT, "stopped answering");
        }
    }

    @Test
    void readsTheClockInWholeMilliseconds() throws IOException {
        try (MockServer server = MockServer.saying("+PONG\r\n" + TIME)) {
            assertThat(pingThenTime(server)).isEqualTo(1_700_000_000_123L);
        }
    }

    @Test
    void noticesASurplusReply() throws IOException {
        try (MockServer server = MockServer.saying("+PONG\r\n+PONG\r\n" + TIME)) {
            assertBreaks(() -> pingThenTime(server), ServerFaultException.Kind.OUT_OF_STEP, "surplus reply");
        }
    }

    @Test
    void noticesAMissingReplyWithoutWaitingForIt() throws IOException {
        try (MockServer server = MockServer.saying(TIME)) {
            assertBreaks(() -> pingThenTime(server), ServerFaultException.Kind.OUT_OF_STEP, "missing reply");
        }
    }

    private static long pingThenTime(MockServer server) {
        Pipeline pipeline = new Pipeline(server.connection(), Pipelining.PIPELINED);
        long[] clock = new long[1];
        pipeline.demand("PING");
        pipeline.time(now -> clock[0] = now);
        pipeline.drain();
        return clock[0];
    }

    private static void sayAndLeave(OutputStream out, String bytes) throws IOException {
        out.write(bytes.getBytes(ISO_8859_1));
        out.close();
    }

    private static ByteArrayInputStream stream(String bytes) {
        return new ByteArrayInputStream(bytes.getBytes(ISO_8859_1));
    }

    private static void assertBreaks(ThrowingCallable action, ServerFaultException.Kind kind, String start) {
        assertThatExceptionOfType(ServerFaultException.class)
                .isThrownBy(action)
                .withMessageStartingWith(start)
                .satisfies(failure -> assertThat(failure.kind()).isEqualTo(kind));
    }
}
