package dev.xcheck.report.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes a bug report. A case's text is either fenced or escaped, so none of it becomes a link, a tag or a mention. */
final class MarkdownExport {
    private static final Pattern BACKQUOTES = Pattern.compile("`+");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}&&[^\\t]]");

    /** What a step that starts so means. */
    private static final List<Map.Entry<String, String>> LEGEND = List.of(
            Map.entry(
                    "@",
                    "`@N` sends the command from connection N, and the next step does not wait for a blocked one."),
            Map.entry("CLIENT UNBLOCK", "The number after `CLIENT UNBLOCK` stands for the ID of that connection."),
            Map.entry("!restart", "`!restart` saves the data, stops the server and starts it again."),
            Map.entry("!restore", "`!restore` replaces the key with its own dump, by `DUMP` and `RESTORE`."),
            Map.entry("!replica", "`!replica` is where the replica joins."),
            Map.entry("!wait", "`!wait` lets so many milliseconds pass."));

    private MarkdownExport() {}

    static String render(Case stored, Context context) {
        boolean fault = Plan.isFault(stored);
        Set<String> flags = new HashSet<>(fault ? Set.of("fault") : Set.of());
        context.serverLog().filter(log -> !log.isBlank()).ifPresent(log -> flags.add("log"));
        stored.link().ifPresent(report -> flags.add("upstream"));
        String version = context.server()
                .or(() -> stored.header(Header.FOUND))
                .orElse(stored.known().toString());
        return Template.fill(
                "report.md",
                flags,
                Map.of(
                        "title", text(stored.title()),
                        "version", version.isEmpty() ? "Not recorded." : text(version),
                        "steps", fenced(String.join("\n", steps(stored.script()))),
                        "legend", legend(stored.script()),
                        "place", fault ? "The server answers every command." : place(stored),
                        "expected", fault ? "" : expected(stored, context),
                        "actual",
                                stored.header(Header.ACTUAL)
                                        .map(MarkdownExport::fenced)
                                        .orElse(fault ? "It dies, or stops answering." : "Not recorded."),
                        "log", fenced(context.serverLog().orElse("")),
                        "upstream", link(stored.link().orElse(""))));
    }

    private static List<String> steps(Script script) {
        List<String> lines = new ArrayList<>();
        if (script.protocol() == Protocol.RESP3) {
            lines.add("HELLO 3");
        }
        script.settings().config().forEach((name, value) -> lines.add("CONFIG SET " + name + " " + value));
        lines.addAll(script.lines());
        return lines;
    }

    private static String legend(Script script) {
        List<String> lines = script.lines();
        List<String> legend = new ArrayList<>(LEGEND.stream()
                .filter(entry -> lines.stream().anyMatch(line -> line.startsWith(entry.getKey())))
                .map(Map.Entry::getValue)
                .toList());
        script.settings().endings().forEach(route -> legend.add(describe(route)));
        return legend.isEmpty() ? "" : legend.stream().collect(joining("\n- ", "\n- ", "\n"));
    }

    private static String describe(Route ending) {
        return switch (ending) {
            case AOF -> "Run with `appendonly yes`, and end with `DEBUG LOADAOF`, which makes the copy.";
            case REWRITE -> "End with `BGREWRITEAOF` and, once that is done, `DEBUG LOADAOF`, which makes the copy.";
            default -> "Run on a primary with a replica, which holds the copy once it has caught up.";
        };
    }

    private static String place(Case stored) {
        String field = stored.header(Header.FIELD)
                .filter(path -> !path.equals("reply"))
                .map(path -> "The field " + code(path) + " of the reply")
                .orElse("The reply");
        Optional<String> step = stored.step()
                .map(index -> "step " + (index + 1) + ", "
                        + code(stored.script().lines().get(index)) + ",");
        Optional<String> query = stored.header(Header.QUERY).map(MarkdownExport::code);
        if (stored.check().flatMap(CheckKind::route).isPresent()) {
            return field + " to " + query.orElse("`XINFO STREAM FULL`")
                    + " is the same in the copy as in the original.";
        }
        return query.map(text -> field + " to " + text + " after " + step.orElse("the last step") + " is:")
                .or(() -> step.map(text -> field + " to " + text + " is:"))
                .orElse("The replies are:");
    }

    private static String expected(Case stored, Context context) {
        if (stored.check().flatMap(CheckKind::route).isPresent()) {
            return stored.header(Header.EXPECTED).map(MarkdownExport::fenced).orElse("");
        }
        try {
            return fenced(stored.header(Header.EXPECTED)
                    .orElseGet(() -> Plan.of(stored, context.profile(), "").claims().stream()
                            .map(Claim::toString)
                            .collect(joining("\n"))));
        } catch (Inexpressible e) {
            return "Not recorded.";
        }
    }

    private static String link(String url) {
        return url.matches("https?://[\\w./#?=&%~+:-]+") ? "<" + url + ">" : code(url);
    }

    private static String text(String text) {
        return printable(text)
                .replaceAll("[\\\\`*_\\[\\]<>&~|#!$]", "\\\\$0")
                .replaceAll("@|:(?=//)|(?<=www)\\.", "$0&#8203;");
    }

    private static String code(String text) {
        String quotes = "`".repeat(longestRun(text) + 1);
        String space = quotes.length() > 1 ? " " : "";
        return quotes + space + printable(text) + space + quotes;
    }

    private static String fenced(String text) {
        String fence = "`".repeat(Math.max(3, longestRun(text) + 1));
        return text.lines().map(MarkdownExport::printable).collect(joining("\n", fence + "\n", "\n" + fence));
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
