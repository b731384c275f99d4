package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.text.TextFormat;
import dev.xcheck.tools.paste.ShellWords.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the calls of redis-cli in a line of shell. What only running the shell could tell is refused. */
final class ShellLine {
    /** One run of redis-cli. It has no words if its commands follow on later lines. */
    record Call(int database, boolean resp3, int times, List<Bytes> words) {}

    private static final String PROGRAM = "(?:redis|valkey|keydb)-cli(?:\\.exe)?|\\$\\{?\\w{0,20}(?:CLI|cli)}?";
    private static final Pattern MENTION = Pattern.compile(PROGRAM);
    private static final Pattern CLIENT = Pattern.compile("(?:^|/)(?:" + PROGRAM + ")$");
    private static final Pattern LOOP = Pattern.compile("(?:for|while|until|do|done)\\b");
    private static final List<String> WITH_VALUE =
            TextFormat.words("-h -p -s -a -u -t -i -d -D -n -r -X --user --pass --sni"
                    + " --cacert --cacertdir --cert --key --tls-ciphers --tls-ciphersuites --show-pushes");
    private static final String REMEDY =
            "write the commands out, or run the script as xcheck record --port 6379 -- sh FILE";

    private ShellLine() {}

    static boolean mayBeOne(String text) {
        return !text.contains("`") && MENTION.matcher(text).find();
    }

    static boolean startsWithCall(String text) {
        return MENTION.matcher(text).lookingAt();
    }

    /** The number of loops that are open after a line, given the number before it. */
    static int loopsAfter(String text, int before) {
        if (!LOOP.matcher(text).lookingAt()) {
            return before;
        }
        int loops = before;
        boolean oneLine = text.contains("; do");
        for (List<Word> command : ShellWords.split(text)) {
            String first = command.isEmpty() ? "" : command.get(0).text();
            if (first.equals("do") && (command.size() == 1 || oneLine)) {
                loops++;
            } else if (first.equals("done") && loops > 0) {
                loops--;
            }
        }
        return loops;
    }

    static List<Call> calls(String line, boolean inLoop) {
        List<Call> calls = new ArrayList<>();
        List<Word> previous = List.of();
        boolean looping = inLoop;
        for (List<Word> command : ShellWords.split(line)) {
            looping |= !command.isEmpty() && command.get(0).text().equals("do");
            Optional<Call> call =
                    !looping && command.size() == 2 && command.get(0).text().equals("sleep")
                            ? Optional.of(new Call(
                                    0,
                                    false,
                                    1,
                                    Bytes.list("DEBUG", "SLEEP", command.get(1).text())))
                            : call(command, previous);
            if (looping
                    && call.filter(found -> StepTranslation.mayMatter(found.words()))
                            .isPresent()) {
                throw new UnreadableInputException("xcheck does not run a shell's loops", REMEDY);
            }
            call.ifPresent(calls::add);
            previous = command;
        }
        return calls;
    }

    private static Optional<Call> call(List<Word> command, List<Word> previous) {
        int at = 0;
        while (at < command.size() && !CLIENT.matcher(command.get(at).text()).find()) {
            at++;
        }
        if (at++ == command.size()) {
            return Optional.empty();
        }
        int firstOption = at;
        while (at < command.size() && command.get(at).text().startsWith("-")) {
            at += WITH_VALUE.contains(command.get(at).text()) ? 2 : 1;
        }
        at = Math.min(at, command.size());
        List<String> options =
                command.subList(firstOption, at).stream().map(Word::text).toList();
        List<Bytes> words = at < command.size() ? literal(command.subList(at, command.size())) : echoed(previous);
        if (StepTranslation.mayMatter(words) && (options.contains("-x") || options.contains("-X"))) {
            throw new UnreadableInputException("a word of the command comes from standard input", REMEDY);
        }
        return Optional.of(new Call(number(options, "-n", 0), options.contains("-3"), number(options, "-r", 1), words));
    }

    /** The command in {@code echo "XLEN s" | redis-cli}. */
    private static List<Bytes> echoed(List<Word> previous) {
        int echo = previous.stream().map(Word::text).toList().indexOf("echo");
        if (echo < 0) {
            return List.of();
        }
        List<Word> arguments = previous.subList(echo + 1, previous.size());
        String text = String.join(" ", arguments.stream().map(Word::text).toList());
        if (!TypedLine.startsWithCommand(text)) {
            return List.of();
        }
        requireLiteral(arguments);
        return TypedLine.read(text).words();
    }

    private static List<Bytes> literal(List<Word> arguments) {
        List<Bytes> words =
                arguments.stream().map(word -> new Bytes(word.text())).toList();
        if (StepTranslation.mayMatter(words)) {
            requireLiteral(arguments);
        }
        return words;
    }

    private static void requireLiteral(List<Word> arguments) {
        if (!arguments.stream().allMatch(Word::literal)) {
            throw new UnreadableInputException(
                    "the command has a shell variable, a substitution or an open quote", REMEDY);
        }
    }

    private static int number(List<String> options, String option, int usual) {
        int at = options.indexOf(option) + 1;
        return at > 0 && at < options.size() && options.get(at).matches("\\d{1,9}")
                ? Integer.parseInt(options.get(at))
                : usual;
    }
}
