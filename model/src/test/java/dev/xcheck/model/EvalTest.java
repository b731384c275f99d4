package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import org.junit.jupiter.api.Test;

class EvalTest {
    private final Model model = new Model(Session.NEWEST, Protocol.RESP3);

    @Test
    void aReadNeverBlocksAndAnswersAsInResp2() {
        assertThat(eval("XREAD BLOCK 0 STREAMS s 0")).isEqualTo(Reply.Nil.RESP3);
        model.call("XADD s 1 f v", 0);
        assertThat(eval("XREAD STREAMS s 0")).hasToString("[[\"s\", [[\"1-0\", [\"f\", \"v\"]]]]]");
    }

    @Test
    void aNumberKeepsOnlyTheDigitsOfADouble() {
        model.call("XADD s 1 f v", 0);
        model.call("PEXPIREAT s 9007199254740993", 0);
        assertThat(eval("PEXPIRETIME s")).isEqualTo(Reply.Int.of(9007199254740992L));
    }

    private Reply eval(String line) {
        return model.apply(0, Lua.EVAL.call(Quoting.split(Bytes.of(line)), Bytes.list("s")), () -> 0)
                .reply()
                .orElseThrow();
    }
}
