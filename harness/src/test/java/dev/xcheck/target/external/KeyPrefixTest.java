package dev.xcheck.target.external;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyPrefixTest {
    private final KeyPrefix prefix = KeyPrefix.random();
    private final ModelRunner server = new ModelRunner(Script.of(), Profile.named("redis-8.2.3"));

    @ParameterizedTest
    @ValueSource(ints = {1, 90, 110, 300})
    void anErrorThatCutsItsEchoShortReadsAsWithoutThePrefix(int length) {
        Bytes key = Bytes.of("k".repeat(length));
        List<Bytes> written = List.of(Bytes.of("XUNKNOWN"), key, Bytes.of("a\r\nb"), Bytes.of("1234567-0"));
        List<Bytes> sent = List.of(written.get(0), prefix.before(key), written.get(2), written.get(3));

        Reply reply = prefix.removeFrom(server.read(sent, 0), written, sent);

        assertThat(reply).isEqualTo(server.read(written, 0));
    }
}
