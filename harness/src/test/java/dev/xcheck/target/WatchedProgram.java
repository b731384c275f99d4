package dev.xcheck.target;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;

/** A real server behind a shell script, which notes the process, port and folder of each start. */
public final class WatchedProgram {
    public record Start(long pid, int port, Path folder) {
        /** Not just a zombie, which is what an orphan becomes where nothing reaps it. */
        boolean isRunning() {
            return ProcessHandle.of(pid)
                    .flatMap(process -> process.info().command())
                    .isPresent();
        }
    }

    private final Path folder;

    public WatchedProgram(Path folder) throws IOException {
        this.folder = folder;
        beforeEachStart("");
        executable(folder.resolve("server"), """
                for word; do
                  case $flag in --port) port=$word ;; --dir) dir=$word ;; esac
                  flag=$word
                done
                echo "$$ $port $dir" >>'%1$s/starts'
                . '%1$s/hook'
                exec '%2$s' "$@"
                """.formatted(folder, TestServers.program()));
    }

    public static void executable(Path file, String shellScript) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, "#!/bin/sh\n" + shellScript);
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
    }

    public String target() {
        return "exec:" + folder.resolve("server");
    }

    public void beforeEachStart(String shellCommand) throws IOException {
        Files.writeString(folder.resolve("hook"), shellCommand);
    }

    public Start primary() throws IOException {
        return running().get(0);
    }

    public Start replica() throws IOException {
        return running().get(1);
    }

    public void signal(String name, Start server) throws IOException {
        PathPrograms.output(ServerTarget.TIMEOUT, Path.of("/bin/sh"), "-c", "kill -" + name + " " + server.pid());
    }

    public void assertAllGone() throws IOException {
        assertThat(starts())
                .isNotEmpty()
                .allMatch(start -> Polling.until(
                        Duration.ofSeconds(10), () -> !start.isRunning() && Files.notExists(start.folder())));
    }

    List<Start> running() throws IOException {
        return starts().stream().filter(Start::isRunning).toList();
    }

    private List<Start> starts() throws IOException {
        return Files.readAllLines(folder.resolve("starts")).stream()
                .map(line -> line.split(" ", 3))
                .map(parts -> new Start(Long.parseLong(parts[0]), Integer.parseInt(parts[1]), Path.of(parts[2])))
                .toList();
    }
}
