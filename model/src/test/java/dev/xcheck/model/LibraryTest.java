package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamView;
import org.junit.jupiter.api.Test;

/** The model as docs/java.md shows it. */
class LibraryTest {

    private final Model model = new Model(Profile.named("redis-8.2"), Protocol.RESP2);

    @Test
    void takesALineAndGivesAReplyThatPrintsItself() {
        assertThat(model.call("XADD s * note \"a b\\xff\"", 1000)).hasToString("\"1000-0\"");
        assertThat(model.call("XRANGE s - +", 1000)).hasToString("[[\"1000-0\", [\"note\", \"a b\\xff\"]]]");
        assertThat(model.call("XRANGE s - +", 1000).lines())
                .containsExactly("1) 1) \"1000-0\"", "   2) 1) \"note\"", "      2) \"a b\\xff\"");
        assertThat(model.call("XLEN", 1000)).hasToString("(error) ERR wrong number of arguments for 'xlen' command");
    }

    @Test
    void aViewFollowsLaterCommands() {
        model.call("XGROUP CREATE s g 0 MKSTREAM", 0);
        StreamView stream = model.keyspace().streamOrEmpty(Bytes.of("s"));
        model.call("XADD s 1-0 f v", 0);
        model.call("XREADGROUP GROUP g c STREAMS s >", 5);
        assertThat(stream.groups()
                        .get(Bytes.of("g"))
                        .pending()
                        .firstEntry()
                        .getValue()
                        .deliveryTime())
                .isEqualTo(5);
        assertThatThrownBy(() -> stream.entries().clear()).isInstanceOf(UnsupportedOperationException.class);
    }

    @Test
    void onlyTheCallerEndsAWait() {
        assertThat(model.apply(1, Bytes.list("XREAD", "BLOCK", 50, "STREAMS", "s", "$"), () -> 100)
                        .reply())
                .isEmpty();
        assertThat(model.timer().runAt(149).woken()).isEmpty();
        assertThat(model.timer().runAt(150).woken()).containsExactly(new WokenClient(1, Reply.Nil.ARRAY));
        assertThatThrownBy(() -> model.call("XREAD BLOCK 0 STREAMS s $", 0)).hasMessageContaining("blocks");
    }
}
