package dev.xcheck.text;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes text for Markdown, so that none of it becomes a link, a tag or a mention. */
public final class Markdown {
    private static final Pattern BACKQUOTES = Pattern.compile("`+");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\t]]");

    private Markdown() {}

    public static String text(String text) {
        return printable(text)
                .replaceAll("[\\\\`*_\\[\\]<>&~|#!$]", "\\\\$0")
                .replaceAll("@|:(?=//)|(?<=www)\\.", "$0&#8203;");
    }

    /** What follows a finding's title if it has a public report. */
    public static String upstream(Optional<String> report) {
        return report.map(link -> TextFormat.isWebAddress(link) ? " ([upstream](" + link + "))" : " " + text(link))
                .orElse("");
    }

    public static String code(String text) {
        String quotes = "`".repeat(longestRun(text) + 1);
        String space = quotes.length() > 1 ? " " : "";
        return quotes + space + printable(text) + space + quotes;
    }

    public static String fenced(String text) {
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        return text.lines().map(Markdown::printable).collect(joining("\n", fence + "\n", "\n" + fence));
    }

    private static int longestRun(String text) {
        return BACKQUOTES
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(c -> Matcher.quoteReplacement(
                        Quoting.escape(Bytes.of(c.group()).chars())));
    }
}
