package dev.xcheck.target.external;

import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.junit.ScriptAssert;
import dev.xcheck.junit.Scripts;
import dev.xcheck.junit.StartedServer;
import dev.xcheck.junit.XCheck;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.OwnersServer;
import dev.xcheck.target.Runner;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessServer;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server with a certificate for 127.0.0.1 from a private authority. */
class ExternalTlsTest {
    @TempDir
    static Path folder;

    private static OwnersServer owner;
    private static int port;
    private static ExternalServerOptions trusting;

    @BeforeAll
    static void start() throws IOException {
        PathPrograms.output(ServerTarget.TIMEOUT, Path.of("/bin/sh"), "-ec", """
                cd "$0"
                new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'
                $new -subj /CN=authority -keyout ca.key -out ca.pem
                $new -subj /CN=stranger -keyout stranger.key -out stranger.pem
                $new -subj /CN=server -keyout server.key -out server.pem -CA ca.pem -CAkey ca.key \\
                  -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE
                { cat stranger.pem; echo '# ours'; cat ca.pem; } >bundle.pem
                """, folder.toString());
        port = ProcessServer.freePort();
        owner = new OwnersServer(
                "redis-8.8.0",
                List.of(
                        "--tls-port " + port,
                        "--tls-auth-clients no",
                        "--tls-cert-file '" + folder.resolve("server.pem") + "'",
                        "--tls-key-file '" + folder.resolve("server.key") + "'"));
        trusting = ExternalServerOptions.CAREFUL.trusting(folder.resolve("bundle.pem"));
    }

    @AfterAll
    static void stop() {
        owner.close();
    }

    @Test
    void readersBlockAndAreServed() {
        try (Runner runner = owner.lend("rediss://127.0.0.1:" + port, trusting).open()) {
            assertThat(replies(runner.run(
                            script("@1 XREAD BLOCK 0 STREAMS s $", "XADD s 1-0 f v", "XREAD BLOCK 0 STREAMS s 0"))))
                    .containsExactly("-", "1-0 @1 [[s [[1-0 [f v]]]]]", "[[s [[1-0 [f v]]]]]");
        }
    }

    @Test
    void theJavaApiTakesTheUrl() {
        owner.call("ACL SETUSER checker on >secret ~* +@all");
        XCheck check = XCheck.on("rediss://checker:secret@127.0.0.1:" + port + "/2");
        try (StartedServer server =
                check.cacert(folder.resolve("ca.pem")).allowData().start()) {
            assertThat(Scripts.arbitrary(server).generator(1).stream(new Random(1))
                            .limit(20))
                    .hasSize(20)
                    .allSatisfy(
                            script -> ScriptAssert.assertThat(script.value()).conformsOn(server));
        }
    }

    @Test
    void refusesAnotherAuthorityOrHostName() {
        assertRefused("rediss://127.0.0.1:" + port, ExternalServerOptions.CAREFUL, "is not trusted");
        assertRefused(
                "rediss://127.0.0.1:" + port, trusting.trusting(folder.resolve("stranger.pem")), "is not trusted");
        assertRefused("rediss://localhost:" + port, trusting, "matching localhost");
        assertRefused("redis://127.0.0.1:" + port, ExternalServerOptions.CAREFUL, "use rediss://");
    }

    @Test
    void refusesACacertThatIsNoneOrHasNoUse() {
        for (String file : new String[] {"ca.key", "missing.pem"}) {
            assertThatExceptionOfType(BadInputException.class)
                    .isThrownBy(() -> owner.lend("rediss://127.0.0.1:" + port, trusting.trusting(folder.resolve(file))))
                    .withMessageContainingAll("--cacert", file);
        }
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() -> owner.lend(trusting))
                .withMessageContaining("rediss://");
    }

    private static void assertRefused(String url, ExternalServerOptions external, String why) {
        assertThatExceptionOfType(NoServerException.class)
                .isThrownBy(owner.lend(url, external)::open)
                .withMessageContaining(why);
    }
}
