package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.text.Markdown;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Writes a bug report. */
final class MarkdownExport {
    /** What a step that starts so means. */
    private static final List<Map.Entry<String, String>> LEGEND = List.of(
            Map.entry(
                    "@",
                    "`@N` sends the command from connection N, and the next step does not wait for a blocked one."),
            Map.entry("CLIENT UNBLOCK", "The number after `CLIENT UNBLOCK` stands for the ID of that connection."),
            Map.entry("!restart", "`!restart` saves the data, stops the server and starts it again."),
            Map.entry(
                    "!kill",
                    "`!kill` kills a server that runs with `appendonly yes` and `appendfsync always`, and has a new one load its file."),
            Map.entry("!failover", "`!failover` promotes a replica that has caught up, and the next steps go there."),
            Map.entry("!restore", "`!restore` replaces the key with its own dump, by `DUMP` and `RESTORE`."),
            Map.entry("!replica", "`!replica` is where the replica joins."),
            Map.entry("!wait", "`!wait` lets so many milliseconds pass."));

    private MarkdownExport() {}

    static String render(Case stored, ExportContext context) {
        boolean fault = stored.isOfFault();
        Set<String> flags = new HashSet<>(fault ? Set.of("fault") : Set.of());
        context.serverLog().filter(log -> !log.isBlank()).ifPresent(log -> flags.add("has-log"));
        stored.link().ifPresent(report -> flags.add("has-upstream"));
        String version = context.server()
                .or(() -> stored.header(Header.FOUND))
                .orElse(stored.known().toString());
        return Templates.plain(
                "tools/export/report.md.template",
                flags,
                Map.of(
                        "title", Markdown.text(stored.title()),
                        "version", version.isEmpty() ? "Not recorded." : Markdown.text(version),
                        "steps", Markdown.fenced(String.join("\n", steps(stored.script()))),
                        "legend", legend(stored.script()),
                        "place", fault ? "The server answers every command." : place(stored),
                        "expected", fault ? "" : expected(stored, context),
                        "actual",
                                stored.header(Header.ACTUAL)
                                        .map(Markdown::fenced)
                                        .orElse(fault ? "It dies, or stops answering." : "Not recorded."),
                        "log", Markdown.fenced(context.serverLog().orElse("")),
                        "upstream", link(stored.link().orElse(""))));
    }

    private static List<String> steps(Script script) {
        List<String> lines = new ArrayList<>(script.setUp());
        lines.addAll(script.lines());
        return lines;
    }

    private static String legend(Script script) {
        List<String> lines = script.lines();
        List<String> legend = new ArrayList<>(LEGEND.stream()
                .filter(entry -> lines.stream().anyMatch(line -> line.startsWith(entry.getKey())))
                .map(Map.Entry::getValue)
                .toList());
        script.settings().finalChecks().forEach(roundTrip -> legend.add(describe(roundTrip)));
        return legend.isEmpty() ? "" : legend.stream().collect(joining("\n- ", "\n- ", "\n"));
    }

    private static String describe(RoundTrip finalCheck) {
        return switch (finalCheck) {
            case AOF -> "Run with `appendonly yes`, and end with `DEBUG LOADAOF`, which makes the copy.";
            case REWRITE -> "End with `BGREWRITEAOF` and, once that is done, `DEBUG LOADAOF`, which makes the copy.";
            case MIGRATE ->
                "Run on a node of a cluster, and end by moving the keys' slot to another with `MIGRATE`, which makes the copy.";
            case ATOMIC_MIGRATE ->
                "Run on a node of a cluster, and end with an atomic migration of the keys' slot, which makes the copy.";
            default -> "Run on a primary with a replica, which holds the copy once it has caught up.";
        };
    }

    private static String place(Case stored) {
        String field = stored.header(Header.FIELD)
                .filter(path -> !path.equals("reply"))
                .map(path -> "The field " + Markdown.code(path) + " of the reply")
                .orElse("The reply");
        Optional<String> step = stored.step()
                .map(index -> "step " + (index + 1) + ", "
                        + Markdown.code(stored.script().lines().get(index)) + ",");
        Optional<String> query = stored.header(Header.QUERY).map(Markdown::code);
        if (stored.isOfLeak()) {
            return "When the steps are repeated, with their keys deleted after each run:";
        } else if (stored.isOfCheck(CheckKind.MEMORY) && query.isEmpty()) {
            return "On a node with `cluster-slot-stats-enabled yes`, after the last step:";
        } else if (stored.isOfCheck(CheckKind.PROPAGATION) && query.isPresent()) {
            return field + " to " + query.get() + " on a replica, after " + step.orElse("the last step") + " is:";
        } else if (Listening.of(stored).isPresent()) {
            return "In " + step.orElse("the last step") + " "
                    + listener(stored.check().orElseThrow()) + ":";
        } else if (stored.check().flatMap(CheckKind::roundTrip).isPresent()) {
            return field + " to " + query.orElse("`XINFO STREAM FULL`")
                    + " is the same in the copy as in the original.";
        }
        return query.map(text -> field + " to " + text + " after " + step.orElse("the last step") + " is:")
                .or(() -> step.map(text -> field + " to " + text + " is:"))
                .orElse("The replies are:");
    }

    private static String listener(CheckKind check) {
        return switch (check) {
            case EVENTS -> "a subscriber to keyspace notifications gets";
            case INVALIDATION -> "a client that tracks the key gets";
            default -> "the replication stream, or `rdb_changes_since_last_save`, shows";
        };
    }

    private static String expected(Case stored, ExportContext context) {
        if (stored.check().flatMap(CheckKind::roundTrip).isPresent()) {
            return stored.header(Header.EXPECTED).map(Markdown::fenced).orElse("");
        }
        try {
            return Markdown.fenced(stored.header(Header.EXPECTED)
                    .orElseGet(() -> ReproPlan.of(stored, context.profile(), "").conditions().stream()
                            .map(Condition::toString)
                            .collect(joining("\n"))));
        } catch (InexpressibleException e) {
            return "Not recorded.";
        }
    }

    private static String link(String url) {
        return TextFormat.isWebAddress(url) ? "<" + url + ">" : Markdown.code(url);
    }
}
