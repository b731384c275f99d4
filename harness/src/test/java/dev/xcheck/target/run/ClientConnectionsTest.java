package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.resp.Pipelining;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ClientConnectionsTest {
    /** A server that is in no cluster stands for one that redirects nobody. */
    @Test
    void aReaderThatIsNotRedirectedIsStrandedUnlessItTimesOutTooSoonToTell() {
        Script script = Script.of("@1 XREAD BLOCK 9000 STREAMS s $", "@2 XREAD BLOCK 900 STREAMS s $");
        try (ServerSession session = ServerSession.start(
                        TestServers.target("exec:" + TestServers.program()).launcher(),
                        ServerTarget.TIMEOUT,
                        Pipelining.PIPELINED);
                ClientConnections clients = new ClientConnections(session)) {
            clients.begin(script);
            script.commands().forEach(read -> clients.send(read, false));

            assertThat(clients.awaitRedirections())
                    .isEqualTo(Map.of(1, Optional.empty(), 2, Optional.of(Reply.Nil.ARRAY)));
        }
    }
}
