package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules of releases that were never run, and which of them the model only assumes. */
class LaterReleasesTest {
    private static Model withEntries(String release) {
        Model model = new Model(Profile.named(release), Protocol.RESP2);
        for (String key : List.of("s", "t")) {
            model.call("XADD " + key + " 1-0 f v", 0);
            model.call("XADD " + key + " 2-0 f v", 0);
            model.call("XGROUP CREATE " + key + " g 0", 0);
        }
        return model;
    }

    private static Outcome apply(Model model, String line) {
        return model.apply(0, Quoting.split(Bytes.of(line)), () -> 0);
    }

    @Test
    void whatALimitLeavesOutIsNotDelivered() {
        Model model = withEntries("redis-8.10");
        model.call("XREADGROUP GROUP g c MAXCOUNT 3 STREAMS s t > >", 0);
        assertThat(model.call("XREADGROUP GROUP g c STREAMS s t > >", 0))
                .hasToString("[[\"t\", [[\"2-0\", [\"f\", \"v\"]]]]]");
    }

    @ParameterizedTest
    @CsvSource({
        "redis-8.10, XREAD MAXCOUNT 1 STREAMS s t 0 0,",
        "redis-8.10, XREAD MAXSIZE 1 STREAMS s t 0 0,",
        "redis-8.10, XREAD MAXSIZE 9999 STREAMS s t 0 0,",
        "redis-8.10, XREAD MAXCOUNT 0 STREAMS s 0,",
        "redis-8.10, XREAD COUNT 2 MAXCOUNT 1 STREAMS s 0,",
        "redis-8.10, XREAD COUNT 2 MAXCOUNT 1 STREAMS s x, READ_LIMIT_ERRORS",
        "redis-8.10, XREAD MAXSIZE 50 STREAMS s t 0 0, READ_COUNTS_FRAMING",
        "redis-8.10, XREADGROUP GROUP g c MAXCOUNT 2 STREAMS s t > >, READ_SKIPS_STREAM",
        "valkey-9.2, XDELEX s ACKED IDS 1 1-0, DELETE_EVENTS",
        "valkey-9.2, XDELEX s ACKED IDS 1 9-0, ACKED_ABSENT DELETE_EVENTS",
        "valkey-9.2, XDELEX s IDS 2 1-0, DELETE_ERRORS"
    })
    void assumesOnlyWhatIsNotDocumented(String release, String line, String rules) {
        assertThat(apply(withEntries(release), line).assumed())
                .map(UnconfirmedRule::name)
                .containsExactlyInAnyOrder(rules == null ? new String[0] : rules.split(" ", -1));
    }

    @ParameterizedTest
    @CsvSource({
        "XGROUP CREATECONSUMER s g c, true, GROUP_WATCH_FIX",
        "XGROUP DESTROY s none, false, GROUP_WATCH",
        "XLEN s, false,",
        "XDEL s 1-0, true,"
    })
    void groupCommandsTripWatchOnValkey(String line, boolean trips, UnconfirmedRule assumed) {
        Model model = withEntries("valkey-9.0.7");
        Stream.of("WATCH s", line, "MULTI").forEach(step -> model.call(step, 0));
        Outcome exec = apply(model, "EXEC");
        assertThat(exec.reply()).contains(trips ? Reply.Nil.ARRAY : Reply.Array.of());
        assertThat(exec.assumed()).hasSameElementsAs(Stream.ofNullable(assumed).toList());
    }
}
