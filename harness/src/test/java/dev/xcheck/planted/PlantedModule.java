package dev.xcheck.planted;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.xcheck.target.Target;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.resolve.TargetParser;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** The compiled {@code planted.c}. That file says how a bug is spelled. */
public record PlantedModule(Path library) {
    public static PlantedModule compile(Path folder) throws IOException, InterruptedException {
        return new PlantedModule(compile("planted/planted.c", folder.resolve("planted.so")));
    }

    /** Compiles one of the tests' resources. Skips the test if there is no compiler. */
    static Path compile(String resource, Path library) throws IOException, InterruptedException {
        Path source = Path.of("src/test/resources/dev/xcheck", resource);
        Process compiler;
        try {
            compiler = new ProcessBuilder("cc", "-shared", "-fPIC", "-o", library.toString(), source.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException e) {
            return abort("there is no C compiler: " + e.getMessage());
        }
        String messages = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(messages).isZero();
        return library;
    }

    /** Skips the test if the bug's release is not installed. */
    public Target serverWith(ServerBug bug) {
        String name = TestServers.named(bug.release());
        assumeTrue(name.startsWith("exec:"), "a server in a container cannot load the module");
        List<String> arguments = List.of("--loadmodule", library.toString(), bug.arguments());
        ServerTarget server =
                TargetParser.resolve(Optional.of(name), arguments, ExternalServerOptions.CAREFUL, line -> {});
        return () -> server.open(Pipelining.PIPELINED, bug.timeout());
    }
}
