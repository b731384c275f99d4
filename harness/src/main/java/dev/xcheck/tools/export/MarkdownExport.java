package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.text.Markdown;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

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
            Map.entry("!wait", "`!wait` lets so many milliseconds pass."),
            Map.entry("!repeat", "`!repeat N` sends the command N times, with any `{i}` in it counting from 1."));

    private MarkdownExport() {}

    static String render(Repro repro) {
        Script script = ScriptExtent.of(repro).script();
        Case stored = repro.stored();
        Set<String> flags = new HashSet<>(repro.symptom().bringsServerDown() ? Set.of("down") : Set.of());
        repro.serverLog().filter(log -> !log.isBlank()).ifPresent(log -> flags.add("has-log"));
        stored.link().ifPresent(report -> flags.add("has-upstream"));
        flags.addAll(repro.server().isEmpty() ? Set.of() : Set.of("has-version"));
        List<String> steps = Stream.of(script.setUp(), script.foldedLines().values(), queries(repro, script))
                .flatMap(Collection::stream)
                .toList();
        MarkdownOutcome outcome = new MarkdownOutcome(repro, script);
        return Templates.plain(
                "tools/export/report.md.template",
                flags,
                Map.of(
                        "title", Markdown.text(stored.title()),
                        "version", Markdown.text(repro.server()),
                        "steps", Markdown.fenced(String.join("\n", steps)),
                        "legend", legend(steps, script),
                        "expected", outcome.expected(),
                        "actual", outcome.actual(),
                        "log", Markdown.fenced(repro.serverLog().orElse("")),
                        "upstream", link(stored.link().orElse(""))));
    }

    /** The commands that must follow the script on the same server to show the bug. */
    private static List<String> queries(Repro repro, Script script) {
        Symptom symptom = repro.symptom();
        if (repro.kind() == SymptomKind.CONNECTION) {
            return List.of(
                    StepText.format(new Step.Command(InstructionSchedule.lastClient(script), Bytes.list("PING"))));
        } else if (symptom.leavesKeysUndeletable()) {
            return List.of(Quoting.join(script.deletion()));
        } else if (repro.kind() != SymptomKind.VALUE || symptom.query().isEmpty()) {
            return List.of();
        }
        String query = Quoting.join(symptom.query());
        return script.usesDatabases() ? List.of("SELECT " + symptom.database(), query) : List.of(query);
    }

    private static String legend(List<String> lines, Script script) {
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

    private static String link(String url) {
        return TextFormat.isWebAddress(url) ? "<" + url + ">" : Markdown.code(url);
    }
}
