package dev.xcheck.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.Model;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import org.junit.jupiter.api.Test;

class DifferenceTest {
    /**
     * A long script knows a delivery time only to within a step, which must excuse the idle time and nothing beside it.
     */
    @Test
    void aClaimedEntrysIdleTimeIsATimeUnlessMoreIsWrong() {
        assertThat(between(claimed(574, 1), claimed(573, 1))).singleElement().satisfies(difference -> {
            assertThat(difference.isOfTimeWithin(1)).isTrue();
            assertThat(difference.isOfTimeWithin(0)).isFalse();
        });
        assertThat(between(claimed(574, 1), claimed(573, 2)))
                .extracting(Difference::field)
                .containsExactly(InfoFields.REPLY);
        assertThat(between(claimed(574, 1), claimed(574, 1))).isEmpty();
    }

    private static List<Difference> between(Reply expected, Reply actual) {
        return Difference.between("XREADGROUP", ReplyPath.WHOLE, expected, actual);
    }

    private static Reply claimed(long idle, long deliveries) {
        Model model = new Model(Profile.named("redis-8.8"), Protocol.RESP2);
        model.call("XADD s 1-0 f v", 0);
        model.call("XGROUP CREATE s g $", 0);
        model.call("XCLAIM s g c 0 1-0 FORCE RETRYCOUNT " + deliveries, 1_000);
        return model.call("XREADGROUP GROUP g c CLAIM 0 STREAMS s >", 1_000 + idle);
    }
}
