package dev.xcheck.junit;

import static dev.xcheck.junit.ScriptAssert.assertThat;

import dev.xcheck.script.Script;
import dev.xcheck.target.TestServers;
import java.nio.file.Path;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterContainer;
import net.jqwik.api.lifecycle.BeforeContainer;

/** The model against the server that the product would pick. A failure's minimum is filed in target/found. */
class ConformanceTest {
    private static StartedServer server;

    @BeforeContainer
    static void start() {
        server = XCheck.on(TestServers::any).corpus(Path.of("target", "found")).start();
    }

    @AfterContainer
    static void stop() {
        server.close();
    }

    @Provide
    Arbitrary<Script> scripts() {
        return Scripts.arbitrary(server.profile());
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.FULL)
    void theServerDoesAsTheModelSays(@ForAll("scripts") Script script) {
        assertThat(script).conformsOn(server);
    }
}
