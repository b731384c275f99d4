package dev.xcheck.target.run;

import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Follows the parameters that a script's own CONFIG SET steps name. */
final class ParameterChanges {
    private final Set<String> named = new HashSet<>();

    /** Notes a command, and says whether it may change a parameter when it runs. */
    boolean follow(Step.Command command) {
        if (command.name().equals("CONFIG SET")) {
            command.words(Role.SETTING).forEach(word -> named.add(word.keyword().toLowerCase(Locale.ROOT)));
            return true;
        }
        return command.name().equals("EXEC") && !named.isEmpty();
    }

    /** Has the next script set them again, whatever this one has left them at. */
    void forgetIn(ServerConfig config) {
        named.forEach(config::forget);
    }
}
