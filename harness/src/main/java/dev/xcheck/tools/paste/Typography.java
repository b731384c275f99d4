package dev.xcheck.tools.paste;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes typographic quotes, dashes and terminal escapes in a line. Text in straight quotes is data, and stays. */
final class Typography {
    /** A word in redis-cli's quotes. */
    static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"|'(?:[^'\\\\]++|\\\\'?+)*+'";

    // Lines have one char for each byte, so these are spelled in UTF-8.
    private static final String WORD_START = "(?<![^\\s\\xa0`])";
    private static final String WORD_END = "(?![^\\s\\xc2`])";
    private static final Pattern ORNAMENT = Pattern.compile(
            String.join(
                    "|",
                    WORD_START + "(?<straight>" + QUOTED + ")",
                    WORD_START + curly("double", "[\\x9c-\\x9e]"),
                    WORD_START + curly("single", "[\\x98\\x99]"),
                    WORD_START + "(?<dash>\\xe2\\x80[\\x93\\x94]|\\xe2\\x88\\x92)" + WORD_END,
                    WORD_START + "(?<ellipsis>\\xe2\\x80\\xa6)",
                    "(?<arrow>\\xe2\\x86[\\x90\\x92])(?<=\\s...)",
                    "(?<space>\\xc2\\xa0|\\xe2\\x80[\\x82-\\x8a\\xaf]|&nbsp;)",
                    "(?<angle>&gt;)" + WORD_END,
                    "\\xef\\xbb\\xbf|\\xe2\\x80\\x8b|\\e\\[[\\d;]{0,20}[A-Za-z]"),
            Pattern.DOTALL);
    private static final Pattern BOLD = Pattern.compile(
            WORD_START + "(?:(?<straight>" + QUOTED + ")|\\*\\*(?<bold>[^\\s*](?:[^*]++|\\*(?!\\*(?!\\*)))*+)\\*\\*)",
            Pattern.DOTALL);

    private Typography() {}

    private static String curly(String name, String lastBytes) {
        String quote = "\\xe2\\x80" + lastBytes;
        return quote + "(?<" + name + ">(?:(?!" + quote + ").)*+)" + quote;
    }

    static String plain(String line) {
        if (line.chars().noneMatch(c -> c > '~' || c == '&' || c == '\033')) {
            return line;
        }
        Matcher ornament = ORNAMENT.matcher(line);
        return ornament.replaceAll(match -> Matcher.quoteReplacement(plain(ornament)));
    }

    private static String plain(Matcher ornament) {
        if (ornament.group("straight") != null) {
            return ornament.group();
        } else if (ornament.group("double") != null) {
            return '"' + ornament.group("double") + '"';
        } else if (ornament.group("single") != null) {
            return "'" + ornament.group("single") + "'";
        } else if (ornament.group("dash") != null) {
            return "-";
        } else if (ornament.group("ellipsis") != null) {
            return "...";
        } else if (ornament.group("arrow") != null) {
            return "<-";
        } else if (ornament.group("angle") != null) {
            return ">";
        }
        return ornament.group("space") == null ? "" : " ";
    }

    /** The text without Markdown's marks for bold. */
    static String unbold(String text) {
        return text.contains("**") ? BOLD.matcher(text).replaceAll(Typography::unbold) : text;
    }

    private static String unbold(MatchResult match) {
        return match.group(2) == null ? "$0" : "$2";
    }
}
