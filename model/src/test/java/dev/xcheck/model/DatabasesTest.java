package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected values are those of Redis 8.2.3. */
class DatabasesTest {
    private final Model model = new Model(Profile.named("redis-8.2.3"), Protocol.RESP2);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT 16               | (error) ERR DB index is out of range
            SELECT 2147483648       | (error) ERR value is out of range, value must between -2147483648 and 2147483647
            SWAPDB -1 x             | (error) ERR invalid second DB index
            SWAPDB 2147483648 1     | (error) ERR invalid first DB index
            MOVE s 0                | (error) ERR source and destination objects are the same
            COPY s s DB             | (error) ERR syntax error
            COPY s s DB 1           | (integer) 1
            SUNIONSTORE s s         | (error) WRONGTYPE Operation against a key holding the wrong kind of value
            BITOP OR s none         | (integer) 0
            """)
    void answers(String line, String reply) {
        run(0, "XADD s 1-0 f v");

        assertThat(model.call(line, 0)).hasToString(reply);
    }

    @Test
    void aMoveTakesTheDeadlineAlongAndWakesOnlyTheReaderThere() {
        run(0, "XADD s 1-0 f v");
        run(0, "PEXPIREAT s 5000");
        run(1, "SELECT 1");
        run(1, "XREAD BLOCK 0 STREAMS s 0");
        run(2, "SELECT 2");
        run(2, "XREAD BLOCK 0 STREAMS s 0");

        Outcome moved = run(0, "MOVE s 1");

        assertThat(moved.woken()).extracting(WokenClient::client).containsExactly(1);
        assertThat(moved.signals())
                .contains(
                        new Signal.Notification(0, "move_from", Bytes.of("s")),
                        new Signal.Notification(1, "move_to", Bytes.of("s")));
        assertThat(model.in(1).keyspace().deadline(Bytes.of("s"))).hasValue(5000);
        assertThat(model.keyspace().values()).isEmpty();
    }

    @Test
    void aWatchIsTrippedByASwapAndNotByAWriteElsewhere() {
        run(0, "XADD s 1-0 f v");
        run(1, "SELECT 1");
        run(1, "WATCH s");
        run(0, "XADD s 2-0 f v");
        run(1, "MULTI");
        assertThat(run(1, "EXEC").reply()).contains(Reply.Array.of());

        run(1, "WATCH s");
        run(0, "SWAPDB 0 1");
        run(1, "MULTI");
        assertThat(run(1, "EXEC").reply()).contains(Reply.Nil.ARRAY);
    }

    @Test
    void aWriteIsPassedOnForItsDatabase() {
        run(0, "SELECT 3");

        assertThat(run(0, "XADD s 1-0 f v").propagated())
                .map(Quoting::join)
                .containsExactly("SELECT 3", "XADD s 1-0 f v", "SELECT 0");
    }

    @Test
    void inLuaTheNilOfResp3EndsAList() {
        run(0, "XGROUP CREATE s g 0 MKSTREAM");

        assertThat(model.call("FCALL xcheck_resp3 1 s XPENDING s g", 0).items()).hasSize(1);
        assertThat(model.call("FCALL xcheck_resp2 1 s XPENDING s g", 0).items()).hasSize(4);
    }

    private Outcome run(int client, String line) {
        return model.apply(client, Quoting.split(Bytes.of(line)), () -> 0);
    }
}
