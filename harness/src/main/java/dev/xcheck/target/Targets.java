package dev.xcheck.target;

import dev.xcheck.script.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns what a user names as the target into one. */
public final class Targets {
    private Targets() {}

    public static ServerTarget resolve(Optional<String> target, List<String> serverArgs, Consumer<String> progress) {
        String name = target.orElseThrow(() -> new NoServerException("name a server with --target exec:PATH"));
        if (!name.startsWith("exec:")) {
            throw new BadInputException("--target: '" + name + "' is no target; use exec:PATH");
        }
        Path program = Path.of(name.substring("exec:".length())).toAbsolutePath();
        return new ServerTarget(new ProcessLauncher("program " + program, program, serverArgs), Optional.empty());
    }
}
