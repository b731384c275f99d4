package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal;
import dev.xcheck.model.reply.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpiryTest {
    @Test
    void aKeyLivesThroughItsLastMillisecond() {
        new Session()
                .at(1000)
                .run("XADD s 1 f v; PEXPIRE s 1500 => 1; TTL s => 2; PEXPIRETIME s => 2500")
                .at(2500)
                .run("PTTL s => 0; XLEN s => 1")
                .at(2501)
                .run("XLEN s => 0; TTL s => -2");
    }

    @ParameterizedTest
    @CsvSource({
        "XADD s 2 f v, s, 9000",
        "XTRIM s MAXLEN 0, s, 9000",
        "RENAME s t, t, 9000",
        "COPY s t, t, 9000",
        "DEBUG RELOAD, s, 9000",
        "SET s v, s, -1",
        "PERSIST s, s, -1",
        "PEXPIREAT s 8000 GT, s, 9000",
        "PEXPIREAT s 8000 LT, s, 8000",
        "PEXPIREAT s 8000 NX, s, 9000",
        "EXPIRE s 0, s, -2"
    })
    void whatKeepsADeadline(String line, String key, long deadline) {
        new Session().run("XADD s 1 f v; PEXPIREAT s 9000").run(line).run("PEXPIRETIME " + key + " => " + deadline);
    }

    @Test
    void anExpiryFailsAGroupsReaderAndIsPassedOnAsADelete() {
        Session session = new Session()
                .at(1000)
                .run(
                        "XGROUP CREATE s g 0 MKSTREAM; PEXPIRE s 5; 1: XREADGROUP GROUP g c BLOCK 0 STREAMS s > => blocks; 2: XREAD BLOCK 0 STREAMS s $ => blocks");

        Outcome expiry = session.model.timer().runAt(1006);

        assertThat(expiry.woken())
                .singleElement()
                .satisfies(woken -> assertThat(woken.reply()).asString().contains("NOGROUP"));
        assertThat(expiry.propagated()).containsExactly(Bytes.list("DEL", "s"));
        assertThat(expiry.signals()).contains(new Signal.Notification(0, "expired", Bytes.of("s")));
    }
}
