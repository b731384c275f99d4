package dev.xcheck.script;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The one spelling of each step: a command in redis-cli's quoting, after {@code @N} if client N sends it; {@code DEBUG
 * RELOAD}; {@code !restart}; {@code !kill}; {@code !failover}; {@code !restore KEY}; {@code !replica};
 * {@code !wait MILLIS}; {@code !repeat TIMES COMMAND}.
 */
public final class StepText {
    public static final int MAX_CLIENT = 999;
    public static final int MAX_WAIT_MILLIS = 60_000;

    public static final int MAX_REPEATS = 100_000;

    private static final String OTHER_STEPS =
            "!restart, !kill, !failover, !restore KEY, !replica, !wait MILLIS and !repeat TIMES COMMAND";

    /** EVAL or FCALL, the script, and the number of keys. */
    private static final int EVAL_WORDS = 3;

    private StepText() {}

    public static String format(Step step) {
        if (step instanceof Step.Command command) {
            return (command.client() == 0 ? "" : "@" + command.client() + " ") + Quoting.join(command.sent());
        } else if (step instanceof Step.Restore restore) {
            return "!restore " + Quoting.join(List.of(restore.key()));
        } else if (step instanceof Step.Wait wait) {
            return "!wait " + wait.millis();
        } else if (step instanceof Step.Repeat repeat) {
            return "!repeat " + repeat.times() + " " + format(repeat.command());
        } else if (step instanceof Step.Reload) {
            return "DEBUG RELOAD";
        }
        if (step instanceof Step.Kill || step instanceof Step.Failover) {
            return step instanceof Step.Kill ? "!kill" : "!failover";
        }
        return step instanceof Step.Restart ? "!restart" : "!replica";
    }

    /** Reads a step, or throws {@link IllegalArgumentException} saying why the line is none. */
    public static Step parse(String line) {
        return parse(Quoting.split(Bytes.of(line)));
    }

    /** As {@link #parse(String)}, for a line that is already split. */
    public static Step parse(List<Bytes> words) {
        if (words.isEmpty()) {
            throw new IllegalArgumentException("the step is empty");
        }
        String first = words.get(0).chars();
        if (words.get(0).is("!REPEAT") && words.size() > 2) {
            return repeat(words);
        }
        if (first.startsWith("!")) {
            return parseOther(words);
        }
        if (first.startsWith("@") && words.size() > 1) {
            int client = number(first.substring(1), MAX_CLIENT, "a client");
            return command(client, words.subList(1, words.size()));
        }
        boolean reload = words.stream().map(Bytes::keyword).toList().equals(List.of("DEBUG", "RELOAD"));
        return reload ? new Step.Reload() : command(0, words);
    }

    private static Step.Command command(int client, List<Bytes> words) {
        if (!words.get(0).is("EVAL") && !words.get(0).is("FCALL")) {
            return checkable(new Step.Command(client, words));
        }
        long keys = words.size() > 2 ? words.get(2).integer().orElse(-1) : -1;
        Optional<Lua> lua = Lua.calledBy(words);
        if (lua.isPresent() && keys >= 0 && keys < words.size() - EVAL_WORDS) {
            Step.Command inner = new Step.Command(client, words.subList(EVAL_WORDS + (int) keys, words.size()), lua);
            if (inner.canRunInside(lua.get())) {
                return checkable(inner);
            }
        }
        throw new IllegalArgumentException("xcheck runs only its own scripts, such as "
                + Step.Command.of("XLEN", "s").inside(Lua.EVAL) + ", with any whole command on keys");
    }

    private static Step.Repeat repeat(List<Bytes> words) {
        int times = number(words.get(1).chars(), MAX_REPEATS, "the count of !repeat");
        if (words.get(2).chars().startsWith("!")
                || !(parse(words.subList(2, words.size())) instanceof Step.Command command)) {
            throw new IllegalArgumentException("!repeat takes a command, and no other kind of step");
        }
        return new Step.Repeat(times, command);
    }

    private static Step parseOther(List<Bytes> words) {
        return switch (words.get(0).keyword() + "/" + (words.size() - 1)) {
            case "!RESTART/0" -> new Step.Restart();
            case "!KILL/0" -> new Step.Kill();
            case "!FAILOVER/0" -> new Step.Failover();
            case "!REPLICA/0" -> new Step.JoinReplica();
            case "!RESTORE/1" -> new Step.Restore(words.get(1));
            case "!WAIT/1" -> new Step.Wait(number(words.get(1).chars(), MAX_WAIT_MILLIS, "a wait in milliseconds"));
            default ->
                throw new IllegalArgumentException(
                        "'" + Quoting.join(words) + "' is no step; besides commands there are " + OTHER_STEPS);
        };
    }

    private static int number(String text, int most, String what) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) > most) {
            throw new IllegalArgumentException(
                    what + " is a number from 0 to " + most + ", not '" + Quoting.escape(text) + "'");
        }
        return Integer.parseInt(text);
    }

    /** Refuses commands that the model lacks, which also keeps SHUTDOWN and the like away from every server. */
    private static Step.Command checkable(Step.Command command) {
        String name = command.name();
        if (!CommandSpecs.names().contains(name) && !name.equals("XGROUP") && !name.equals("XINFO")) {
            throw new IllegalArgumentException(Quoting.escape(name) + " is not a command that xcheck checks");
        }
        // The model lacks the option, and would report a server that accepts it.
        if ((command.is(CommandFlag.UNMODELLED_OPTIONS) && command.roles().contains(Role.STRAY))
                || (name.equals("BITOP")
                        && !command.words(Role.VALUE).stream().allMatch(operation -> operation.is("OR")))) {
            throw new IllegalArgumentException(name + " has an option that xcheck does not check");
        }
        if (name.equals("CONFIG SET")) {
            List<Bytes> words = command.words();
            for (int i = 2; i + 1 < words.size(); i += 2) {
                Settings.validate(lowerCase(words.get(i)), lowerCase(words.get(i + 1)));
            }
        }
        return command;
    }

    private static String lowerCase(Bytes word) {
        return Quoting.escape(word.chars()).toLowerCase(Locale.ROOT);
    }
}
