package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a line as a POSIX shell would, into commands of words, without redirections. Nothing is expanded. */
final class ShellWords {
    /** One word. It is {@code literal} unless a shell would put something else in its place. */
    record Word(String text, boolean literal) {}

    private static final Pattern TOKEN = Pattern.compile(
            String.join(
                    "|",
                    "(?<blank>\\s++)",
                    "(?<redirection>(?<!\\S)\\d[<>]|&>|[<>](?!\\s*+$|\\s++(?:redis|valkey)-cli))[<>]?&?\\s*+[^\\s;|&()]*+",
                    "(?<separator>[;|&)]|(?<!\\S)\\((?!\\d)|\\$\\()",
                    "'(?<single>[^']*+)'",
                    "\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\"",
                    "\\$'(?<ansi>(?:[^'\\\\]++|\\\\.)*+)'",
                    "\\\\(?<escaped>.)",
                    "(?<open>[\"']).*+",
                    "[^\\s;|&()<>'\"\\\\$]++|."),
            Pattern.DOTALL);
    private static final Pattern HIDDEN = Pattern.compile("\\\\([\\\\\"$`])");
    private static final Pattern EXPANSION = Pattern.compile("\\$[\\w{(@]|`");

    private final List<List<Word>> commands = new ArrayList<>(List.of(new ArrayList<>()));
    private final StringBuilder word = new StringBuilder();
    private boolean started;
    private boolean literal = true;

    private ShellWords() {}

    static List<List<Word>> split(String line) {
        ShellWords words = new ShellWords();
        Matcher token = TOKEN.matcher(line);
        while (token.find() && (words.started || !token.group().startsWith("#"))) {
            words.take(token, line);
        }
        words.endWord();
        return words.commands;
    }

    private void take(Matcher token, String line) {
        if (token.group("separator") != null) {
            if (token.group().equals("$(")) {
                append("$(", false);
            }
            endWord();
            commands.add(new ArrayList<>());
        } else if (token.group("blank") != null || token.group("redirection") != null) {
            endWord();
        } else if (token.group("single") != null) {
            append(token.group("single"), true);
        } else if (token.group("escaped") != null) {
            append(token.group("escaped"), true);
        } else if (token.group("double") != null) {
            Matcher hidden = HIDDEN.matcher(token.group("double"));
            append(
                    hidden.replaceAll("$1"),
                    !EXPANSION.matcher(hidden.replaceAll(" ")).find());
        } else if (token.group("ansi") != null) {
            String escapes = HIDDEN.matcher(token.group("ansi"))
                    .replaceAll(ShellWords::hexEscape)
                    .replace("\"", "\\\"");
            append(Quoting.split(new Bytes('"' + escapes + '"')).get(0).chars(), true);
        } else {
            boolean expands =
                    EXPANSION.matcher(line).region(token.start(), line.length()).lookingAt();
            append(
                    token.group(),
                    !expands && token.group("open") == null && !token.group().contains("`"));
        }
    }

    private static String hexEscape(MatchResult hidden) {
        return "\\\\x" + Integer.toHexString(hidden.group(1).charAt(0));
    }

    private void append(String text, boolean asWritten) {
        word.append(text);
        started = true;
        literal &= asWritten;
    }

    private void endWord() {
        if (started) {
            commands.get(commands.size() - 1).add(new Word(word.toString(), literal));
        }
        word.setLength(0);
        started = false;
        literal = true;
    }
}
