package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.script.Script;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TestServers;
import dev.xcheck.target.WatchedProgram;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.resp.Polling;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Signals a JVM in the middle of its runs. */
class LifetimeTest {
    /** Prints "ready", and then every fault. Like the command line, it takes a while to shut down. */
    static final class Worker {
        public static void main(String[] arguments) {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> Polling.sleep(Duration.ofMillis(1500))));
            Runner runner = TestServers.target(arguments[0]).open();
            System.out.println("ready");
            while (true) {
                runner.run(Script.of("XADD s * f v")).fault().ifPresent(System.out::println);
            }
        }

        private Worker() {}
    }

    @ParameterizedTest
    @ValueSource(strings = {"KILL $jvm", "TERM $jvm", "TERM $server $jvm"})
    void noServerOutlivesTheJvmOrSeemsToCrash(String signal, @TempDir Path folder) throws IOException {
        WatchedProgram program = new WatchedProgram(folder);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process jvm = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Worker.class.getName(), program.target())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader output = jvm.inputReader()) {
            assertThat(output.readLine()).isEqualTo("ready");
            String kill = "jvm=" + jvm.pid() + " server=" + program.primary().pid() + "; kill -" + signal;
            PathPrograms.output(ServerTarget.TIMEOUT, Path.of("/bin/sh"), "-c", kill);
            assertThat(output.lines()).isEmpty();
            program.assertAllGone();
        } finally {
            jvm.destroyForcibly();
        }
    }
}
