package dev.xcheck.tools.paste;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.BadInputException;
import dev.xcheck.tools.history.Doubt;
import dev.xcheck.tools.history.ReaderNotes;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptReaderTest {
    private static final String ADD = "XADD s 1-0 f \"a b\"";

    static PastedScript read(String text) {
        return read(text.getBytes(UTF_8));
    }

    private static PastedScript read(byte[] bytes) {
        return ScriptReader.read("in", new ByteArrayInputStream(bytes));
    }

    static List<String> steps(String text) {
        return read(text).script().lines();
    }

    private static void assertRefused(String text, String message) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "\t  %s  ",
                "\ufeff%s",
                "> %s",
                ">%s",
                "redis> %s",
                "valkey>%s",
                "not connected> %s",
                "db-1.example.com:7000> %s",
                "redis 127.0.0.1:6379> %s",
                "[::1]:6379[2]> %s",
                "::1:6379[12](TX)> %s",
                "redis /run/redis/redis.sock> %s",
                "127.0.0.1:6379&gt; %s",
                "\u00a0\u00a0127.0.0.1:6379>\u00a0%s",
                "> > 127.0.0.1:6379> %s",
                "**127.0.0.1:6379> %s**",
                "127.0.0.1:6379> **%s**",
                "1) %s",
                "- %s",
                "$ %s",
                "localhost:6379 > %s",
                "PS C:\\Users> redis-cli.exe %s",
                "1. %s - this adds it",
                "\"XADD\" \"s\" \"1-0\" \"f\" \"a b\"",
                "cache-1 | 1700000000.000001 [0 10.0.0.1:5] \"XADD\" \"s\" \"1-0\" \"f\" \"a b\"",
                "%s;",
                "set -eu\nredis-cli %s",
                "`%s`",
                "2. Run `%s`, which gives `1-0`",
                "Then I ran `%s` and it broke, didn't it?",
                "   ~~~text\n   %s\n   ~~~",
                "> ```\n> %s\n> ```",
                "%s # it's the first",
                "%s   <-- here",
                "%s // first",
                "%s \u2190 here",
                "%s (the first entry)",
                "$ redis-cli %s",
                "# redis-cli %s",
                "root@box:/data# valkey-cli -h db -p $PORT -a pw --no-raw %s 2>&1 | head -1",
                "kubectl exec pod -- /usr/bin/redis-cli %s >/dev/null # first",
                "id=$(redis-cli %s)",
                "$CLI %s && echo done",
                "echo '%s' | redis-cli",
                "redis-cli <<EOF\n%s\nEOF",
                "1700000000.000001 [0 [::1]:50000] \"XADD\" \"s\" \"1-0\" \"f\" \"a b\"",
                "1700000000.000001 [3 unix:/tmp/r.sock] \"XADD\" \"s\" \"1-0\" \"f\" \"a b\" <- here",
                "*5\r\n$4\r\nXADD\r\n$1\r\ns\r\n$3\r\n1-0\r\n$1\r\nf\r\n$3\r\na b\r\n",
                "XADD\ts\u00a01-0 f \u201ca b\u201d",
                "XADD s 1-0 f \u2018a b\u2019",
                "redis-cli XADD s \\\n  1-0 f a\\ b",
                "redis-cli XADD s 1-0 f $'a\\x20b'",
            })
    void readsOneCommandInAnyDress(String form) {
        assertThat(steps(form.replace("%s", ADD))).containsExactly(ADD);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void leavesOutRepliesAndSaysSo(String lineEnd) {
        PastedScript pasted = read("""
                h:1> xadd s 1-0 f v
                "1-0"
                h:1> ping
                PONG
                h:1> xadd s oops
                (error) ERR wrong number of arguments for 'xadd' command
                h:1> xrange s - +
                1) 1) "1-0"
                   2) 1) "DEL"
                """.replace("\n", lineEnd));

        assertThat(pasted.script().lines()).containsExactly("xadd s 1-0 f v", "xadd s oops", "xrange s - +");
        assertThat(pasted.notes())
                .containsExactly(
                        "left out 5 lines of replies, since the model says what to expect: lines 2, 4, 6, 8, 9",
                        "left out 1 line with commands that xcheck does not check (PING): line 3");
    }

    @Test
    void keepsDataThatLooksLikeDress() {
        assertThat(steps("""
                XADD s * colour #fff
                XADD s * #tag v
                XADD s * f "\u201ca\u201d # **b** &gt; c"
                XADD s * f <b>
                XADD s * tool redis-cli
                XADD s * f `x`
                XRANGE s (1-0 +
                """))
                .containsExactly(
                        "XADD s * colour \"#fff\"",
                        "XADD s * \"#tag\" v",
                        "XADD s * f \"\\xe2\\x80\\x9ca\\xe2\\x80\\x9d # **b** &gt; c\"",
                        "XADD s * f <b>",
                        "XADD s * tool redis-cli",
                        "XADD s * f `x`",
                        "XRANGE s (1-0 +");
    }

    @ParameterizedTest
    @ValueSource(strings = {"XREVRANGE s + - COUNT 1", "XRANGE s - + COUNT 1", "XPENDING s g - + 10 c", "XADD s * - v"})
    void takesNoBoundOrFieldForADashBeforeARemark(String command) {
        assertThat(steps(command + "\n" + command + " - a remark")).containsExactly(command, command);
    }

    @Test
    void cutsNoWordThatCouldBelongToTheCommandWithoutSayingSo() {
        PastedScript pasted = read("XCLAIM s g c 0 1-0 - JUSTID\nDEL s - gone");

        assertThat(pasted.script().lines()).containsExactly("XCLAIM s g c 0 1-0 - JUSTID", "DEL s");
        assertThat(pasted.doubts()).map(Doubt::what).containsExactly("guessed where a command ends, on 1 line: line 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"- XTRIM", "- MULTI", "* `FLUSHALL`", "1. DEL removes it"})
    void takesNoListOfNamesForSteps(String item) {
        PastedScript pasted = read(item + "\n" + ADD);

        assertThat(pasted.script().lines()).containsExactly(ADD);
        assertThat(pasted.notes()).containsExactly("left out 1 line where a command is only mentioned: line 1");
    }

    @Test
    void takesEveryCommandInAListOfSteps() {
        assertThat(steps("- MULTI\n- `XLEN s`\n- DEL s\n- `EXEC`")).containsExactly("MULTI", "XLEN s", "DEL s", "EXEC");
    }

    @Test
    void takesOnlyTheStepsOfAnIssue() {
        PastedScript pasted = read("""
                ### Expected behavior
                ```
                > XLEN s
                (integer) 0
                ```
                ### Steps
                XTRIM keeps an entry, although `XTRIM s MAXLEN 0` should not. It's redis-cli that I used.
                XTRIM is broken since 8.2
                Set up streams
                ```
                XADD s 1-0 f v
                ```
                1. `XTRIM s MAXLEN 0`, with `MAXLEN` and not `XDEL` or `XADD *`
                2. `XLEN s`

                **Actual result**
                ```
                > XLEN s
                ```
                """);

        assertThat(pasted.script().lines()).containsExactly("XADD s 1-0 f v", "XTRIM s MAXLEN 0", "XLEN s");
        assertThat(pasted.notes())
                .contains(
                        "left out 1 line of prose that starts like a command: line 8",
                        "left out 1 line where a command is only mentioned: line 7",
                        "left out 2 lines showing the outcome instead of the steps: lines 3, 18");
    }

    @Test
    void keepsLastStepsThatOnlyTheActualOutcomeShows() {
        assertThat(steps("XADD s 1-0 f v\n## Actual\n```\nXLEN s\n```")).containsExactly("XADD s 1-0 f v", "XLEN s");
    }

    @Test
    void keepsAMalformedCommandInAFileWithoutProse() {
        PastedScript pasted = read("# bad ID\nXDEL s abc");

        assertThat(pasted.script().lines()).containsExactly("XDEL s abc");
        assertThat(pasted.notes()).contains("guessed that a malformed command is meant, on 1 line: line 2");
    }

    @Test
    void namesPlaceholders() {
        PastedScript pasted = read("> XADD <key> 1-0 f v\n...\n> XDEL <key> <id>\n> XADD s * \u2026");

        assertThat(pasted.script().lines()).containsExactly("XADD <key> 1-0 f v");
        assertThat(pasted.doubts())
                .map(Doubt::what)
                .singleElement()
                .asString()
                .contains("placeholder")
                .endsWith("lines 2, 3, 4");
    }

    @Test
    void readsShellQuotingAndRepeats() {
        assertThat(steps("""
                redis-cli -r 2 XADD s \\* f "\\$x"; redis-cli XGROUP CREATE s g $
                redis-cli XREADGROUP GROUP g c STREAMS s ">" > out.txt
                redis-cli XRANGE s '(1-0' +
                h:1> 2 XLEN s
                """))
                .containsExactly(
                        "XADD s * f $x",
                        "XADD s * f $x",
                        "XGROUP CREATE s g $",
                        "XREADGROUP GROUP g c STREAMS s >",
                        "XRANGE s (1-0 +",
                        "XLEN s",
                        "XLEN s");
    }

    @Test
    void refusesWhatOnlyAShellCouldTell() {
        assertRefused("XLEN s\nredis-cli XDEL s \"$id\"", "in:2: the command has a shell variable");
        assertRefused("redis-cli XDEL s $(cat id)", "in:1: the command has a shell variable");
        assertRefused("for i in 1 2; do redis-cli XADD s '*' f v; done", "in:1: xcheck does not run a shell's loops");
        assertRefused("for i in 1 2\ndo\n  redis-cli XADD s '*' f v\ndone", "in:3: xcheck does not run");
        assertRefused("redis-cli -x XADD s '*' f < value", "standard input");
        assertThat(steps("until redis-cli ping; do\n sleep 1\ndone\nredis-cli XLEN s"))
                .containsExactly("XLEN s");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HELLO 3\nXLEN s",
                "redis-cli -3 XLEN s",
                "$ redis-cli -3\nh:1> XLEN s",
                "XINFO STREAM s\n1# \"length\" => (integer) 1"
            })
    void noticesResp3(String text) {
        assertThat(read(text).script().protocol()).isEqualTo(Protocol.RESP3);
    }

    @Test
    void translatesCommandsThatChangeWhatTheModelSees() {
        assertThat(steps("""
                FLUSHDB ASYNC
                CONFIG SET maxmemory 1gb stream-node-max-bytes 4kb
                HSET other f v
                HSET s f v
                UNLINK s
                XADD s 1-0 f v
                LPUSH s refused
                SET s refused NX
                DEBUG SLEEP 0.05
                debug reload
                SET s v EX 5
                @1 XREAD BLOCK 0 STREAMS s $
                CLIENT UNBLOCK 1
                """))
                .containsExactly(
                        "FLUSHALL",
                        "CONFIG SET stream-node-max-bytes 4096",
                        "SET s v",
                        "UNLINK s",
                        "XADD s 1-0 f v",
                        "!wait 50",
                        "DEBUG RELOAD",
                        "SET s v",
                        "@1 XREAD BLOCK 0 STREAMS s $",
                        "CLIENT UNBLOCK 1");
    }

    @Test
    void keepsDatabasesApart() {
        assertThat(steps("XLEN s\nSELECT 2\nXLEN s\nFLUSHDB\nh:1> XLEN s\nh:1[3]> XLEN s\nredis-cli -n 2 XLEN s"))
                .containsExactly("XLEN s", "XLEN db2/s", "DEL db2/s", "XLEN s", "XLEN db3/s", "XLEN db2/s");
    }

    @Test
    void keepsEachTransactionOfALogWhole() {
        PastedScript pasted = read("""
                1.000001 [0 a:1] "WATCH" "s"
                1.000002 [0 a:1] "MULTI"
                1.000003 [0 b:2] "MULTI"
                1.000004 [0 c:3] "XLEN" "c"
                1.000005 [0 b:2] "EVAL" "..." "0"
                1.000006 [0 lua] "XLEN" "b"
                1.000007 [0 b:2] "EXEC"
                1.000008 [0 c:3] "XLEN" "cut
                """);

        assertThat(pasted.script().lines()).containsExactly("XLEN c", "MULTI", "XLEN b", "EXEC");
        assertThat(pasted.doubts()).anyMatch(doubt -> doubt.what().contains("does not finish: lines 2, 8"));
    }

    @Test
    void readsAnyBytesFromAnAppendOnlyFileThatEndsEarly() {
        PastedScript pasted =
                read("#TS:1\r\n*2\r\n$4\r\nXLEN\r\n$4\r\n\377\r\n\0\r\n*2\r\n$4\r\nXL".getBytes(ISO_8859_1));

        assertThat(pasted.script().lines()).containsExactly("XLEN \"\\xff\\r\\n\\x00\"");
        assertThat(pasted.doubts()).anyMatch(doubt -> doubt.what().contains("does not finish: line 8"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '^',
            value = {
                "CALL | second tab: XDEL s 1-0",
                "CALL | await client.xAdd('s', '*', { f: 'v' })",
                "CALL | rdb.Do(ctx, \"XDEL\", \"s\", id)",
                "CALL | db.StreamTrim(\"s\", 0);",
                "CALL | r xtrim s maxlen 0",
                "CALL | ```\\nA> B> xadd t $id\\n```",
                "CALL | Steps:\\nXDEL s first-id",
                "CALL | ## Expected\\n```\\nXTRIM s MAXLEN 0\\n```",
                "SCRIPT | EVALSHA 0f 1 s",
                "SCRIPT | EVAL \"for i = 1, 3 do redis.call('DEL', 's') end\" 0",
                "SLOWLOG | h:1> SLOWLOG GET",
                "CHANGING | RENAMENX t s",
                "CHANGING | MSET a b s c",
                "CHANGING | h:1> XFROB s",
                "CHANGING | DEBUG LOADAOF",
                "REMARK | XLEN s ; XDEL s 1-0",
                "REMARK | XADD s * f v; XDEL s 1-0 2-0",
                "PLACEHOLDER | ...",
                "SECOND_RUN | ```\\nXADD t 1-0 f v\\n```\\n```\\nXADD t 1-0 f v\\nXLEN t\\n```",
                "OTHER_HISTORY | XLEN s\\n(integer) 7\\nXLEN t\\n(integer) 0"
            })
    void doubtsWhatItMayHaveMisread(ReaderNotes.Reason reason, String more) {
        assertThat(read(ADD + "\n" + more.replace("\\n", "\n")).doubts())
                .extracting(Doubt::reason)
                .containsExactly(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Use XLEN instead",
                "XTRIM is broken since 8.2",
                "I expected `XDEL s 1-0` to help, as xdel() does elsewhere",
                "# then db.xadd('s', fields)",
                "RENAMENX a b",
                "MEMORY USAGE s",
                "XLEN s\n(integer) 1\nXLEN s\n1",
                "XRANGE s - +\n1) 1) \"1-0\"\n...",
                "XLEN s\n(integer) 1\nXLEN s\n(integer) 7",
                "XADD s 1-0 f v\n(error) ERR in other words\nXLEN s\n(integer) 1"
            })
    void doubtsNoMentionAndNoHarmlessLine(String more) {
        assertThat(read(ADD + "\n" + more).doubts()).isEmpty();
    }

    @Test
    void readsTimesSleepsAndRepeats() {
        assertThat(steps("[09:00:01] h:1> XADD s 1-0 f v\n[09:00:01] h:1> EXPIRE s 5\n[09:01:00] h:1> XLEN s"))
                .containsSubsequence("PEXPIRE s 1", "XLEN s");
        assertThat(steps("redis-cli XLEN s; sleep 0.5\nsleep 2")).containsExactly("XLEN s", "!wait 500", "!wait 2000");
        assertThat(steps("Old:\n```\nXADD s 1-0 f v\n```\nNew:\n```\nXADD s 1-0 f v\n```"))
                .hasSize(1);
        assertThat(steps("1.000001 [0 a:1] \"XLEN\" \"s\"\n* \"XLEN\" \"s\"")).hasSize(1);
    }

    @Test
    void readsTheFormsThatOnlyAnAppendOnlyFileMayHave() {
        assertThat(steps(Stream.of("XADD s IDMP p i 1-0 f v", "XADD s IDMP p i * f v", "XTRIM s MAXLEN = 1 LIMIT 10")
                        .map(line -> line.split(" ", -1))
                        .map(words -> Stream.of(words)
                                .map(word -> "$" + word.length() + "\r\n" + word + "\r\n")
                                .collect(joining("", "*" + words.length + "\r\n", "")))
                        .collect(joining())))
                .containsExactly("XADD s 1-0 f v", "XTRIM s MAXLEN = 1");
    }

    @Test
    void namesTheCauseOfBadInput() {
        assertRefused("", "in has no command");
        assertRefused("PING\nhello there", "in has no command");
        assertRefused("XLEN s\nXADD s * f \"open", "in:2: a quote is not closed");
        assertRefused("*2\r\n$3\r\nXLEN\r\n$1\r\ns\r\n", "does not have the lengths that it states");
        assertRefused("REDIS0012", "RDB snapshot");
        assertThatThrownBy(() -> read(ADD.getBytes(UTF_16))).hasMessageContaining("UTF-16");
        assertThatThrownBy(() -> read(ADD.getBytes(UTF_16LE))).hasMessageContaining("UTF-16");
    }

    @Test
    void refusesInputPastTheLimits() {
        assertRefused("x".repeat(ScriptReader.MAX_LINE_BYTES + 1), "in:1: the line is longer than 16 MB");
        assertRefused("h:1> 999999999 XLEN s", "more than 500000 steps");
        assertRefused("h:1> 500000 XLEN s\nXLEN s", "in:2: there are more than 500000 steps");

        byte[] blankLine = (" ".repeat((1 << 20) - 1) + "\n").getBytes(UTF_8);
        InputStream large = new SequenceInputStream(
                Collections.enumeration(Stream.generate(() -> new ByteArrayInputStream(blankLine))
                        .limit(257)
                        .toList()));
        assertThatThrownBy(() -> ScriptReader.read("in", large)).hasMessageContaining("larger than 256 MB");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "`",
                "` ",
                "\"a\\\" ",
                "' ",
                "\u201c ",
                "**a ",
                "* ",
                "# ",
                "1) ",
                "> ",
                "a:",
                "$(",
                "\\",
                "<",
                "1"
            })
    void copesWithLongRunsOfMarks(String mark) {
        String run = mark.repeat(20_000);

        assertThat(steps(run + "\n\nsee \u00a0" + run + "\n\nredis-cli ping " + run + "\n\nXLEN s " + run
                        + "\n\nXLEN t"))
                .endsWith("XLEN t");
    }
}
