package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Databases;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Step;
import dev.xcheck.text.Templates;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes {@code repro.sh}. Commands reach redis-cli on its standard input, in its own quoting. */
final class ShellExport {
    private static final String UNKNOWN_COMMAND = "ERR unknown command";
    private static final List<String> UNKNOWN_OPTION = List.of("ERR syntax error", "ERR Invalid stream ID");

    /** The sections of the templates that each serve several others. */
    private static final Map<String, List<String>> IMPLIED = Map.of(
            "peer", List.of("join-replica", "cluster"),
            "restarts", List.of("restart", "kill"),
            "needs-empty", List.of("databases", "restart", "kill"),
            "reads-info", List.of("await-rewrite", "join-replica"),
            "awaits", List.of("polls", "listen", "join-replica", "cluster"),
            "sleeps", List.of("polls", "listen", "join-replica", "cluster", "pause"));

    /** The templates of the script's functions. */
    private static final List<String> PARTS = List.of("commands", "blocking", "servers", "effects", "checks");

    private ShellExport() {}

    static String render(Repro repro) {
        ReproPlan plan = ReproPlan.of(repro, ReproPlan.OWN_KEYS);
        if (plan.does(Verb.JOIN_REPLICA) && plan.script().steps().contains(new Step.JoinReplica())) {
            throw new InexpressibleException("a replica that joins half way would lose its own data");
        }
        RedisCliRuns.requireVisible(repro, plan.instructions());
        Set<String> flags = flags(plan);
        Map<String, String> values = new HashMap<>(Map.of(
                "title", printable(repro.stored().title()),
                "recorded", RecordedValues.comment(repro),
                "prefix", ReproPlan.OWN_KEYS,
                "protocolFlag", plan.script().protocol() == Protocol.RESP3 ? " -3" : "",
                "deletion", quote(Quoting.join(plan.deletion())),
                "parameters", String.join(" ", plan.parameters()),
                "waited", plan.waited(),
                "compared",
                        plan.conditions().stream()
                                .map(Condition::reply)
                                .distinct()
                                .collect(joining(" ")),
                "steps", steps(plan),
                "checks", checks(plan)));
        values.put(
                "helpers",
                PARTS.stream()
                        .map(part -> Templates.plain("tools/export/sh/" + part + ".sh.template", flags, values))
                        .collect(joining()));
        return Templates.plain("tools/export/sh/repro.sh.template", flags, values);
    }

    static String unable(Repro repro, String reason) {
        return Templates.plain(
                "tools/export/sh/unable.sh.template",
                Set.of(),
                Map.of("title", printable(repro.stored().title()), "reason", quote(reason)));
    }

    private static Set<String> flags(ReproPlan plan) {
        Set<String> flags = plan.flags();
        IMPLIED.forEach((flag, causes) -> {
            if (causes.stream().anyMatch(flags::contains)) {
                flags.add(flag);
            }
        });
        Repro repro = plan.repro();
        Symptom symptom = repro.symptom();
        if (symptom.isOf(CheckKind.HANG)) {
            flags.add("hang");
        }
        if (repro.kind() == SymptomKind.CONNECTION || repro.mayDifferEarlier()) {
            return flags;
        }
        // A release that lacks a command can neither show the bug nor its fix, unless the lack is the bug.
        String recorded =
                checks(plan) + symptom.actual().map(Evidence.Printed::text).orElse("") + symptom.cause();
        if (!recorded.contains(UNKNOWN_COMMAND)) {
            flags.add("needs-commands");
        }
        // So too with an option, which an older release takes for a syntax error or a bad ID.
        String spelledOut = recorded
                + Predictions.timelessReplies(plan.script(), repro.profile()).values();
        if (symptom.check().isPresent() && UNKNOWN_OPTION.stream().noneMatch(spelledOut::contains)) {
            flags.add("needs-options");
        }
        return flags;
    }

    private static String checks(ReproPlan plan) {
        SymptomKind kind = plan.repro().kind();
        Stream<String> whole = kind == SymptomKind.LEAK
                ? Stream.of("    frees_memory")
                : kind.isFault() ? Stream.of("    survives || return 0") : Stream.empty();
        return Stream.concat(whole, plan.conditions().stream().map(ShellExport::check))
                .collect(joining("\n"));
    }

    /** The instructions to write. The user's replica is following already. */
    private static String steps(ReproPlan plan) {
        // Some servers close the connection after an error, and redis-cli then drops the next command.
        Set<String> errors = plan.repro().stored().replies().entrySet().stream()
                .filter(reply -> reply.getValue().get(0).startsWith("(error)")
                        && plan.repro().kind() != SymptomKind.CONNECTION)
                .map(reply -> InstructionSchedule.replyOf(reply.getKey()))
                .collect(toSet());
        List<String> lines = new ArrayList<>();
        Map<Integer, Long> selected = new HashMap<>();
        for (List<Instruction> run : RedisCliRuns.runs(plan.instructions(), sent -> errors.contains(sent.reply()))) {
            Verb verb = run.get(0).verb();
            if (plan.script().usesDatabases()) {
                lines.add("    database=" + database(run, selected));
            }
            if (verb != Verb.JOIN_REPLICA) {
                lines.add(run.get(0).sends() ? send(run) : call(run.get(0)));
            }
        }
        return String.join("\n", lines) + "\n    return 0";
    }

    /** The database in which a run starts, since it has a new connection. Notes those that its client selects. */
    private static long database(List<Instruction> run, Map<Integer, Long> selected) {
        if (!run.get(0).sends() && run.get(0).verb() != Verb.BLOCK) {
            return 0;
        }
        int client = run.get(0).client();
        long start = selected.getOrDefault(client, 0L);
        run.stream()
                .map(Instruction::words)
                .filter(words -> words.size() == 2 && words.get(0).is("SELECT"))
                .flatMapToLong(words -> words.get(1).integer().stream())
                .filter(number -> number >= 0 && number < Databases.COUNT)
                .forEach(number -> selected.put(client, number));
        return start;
    }

    /** A repeat has its count in place of the name of a reply. */
    private static String send(List<Instruction> run) {
        return run.stream()
                        .map(one -> one.arguments().get(0).toString())
                        .collect(joining(" ", "    send ", " <<'END'\n"))
                + run.stream()
                        .map(one -> (one.verb() == Verb.REPEAT
                                        ? "!repeat " + one.repeat().times() + " "
                                        : "") + Quoting.join(one.words()) + "\n")
                        .collect(joining())
                + "END";
    }

    private static String call(Instruction instruction) {
        Stream<String> words =
                instruction.words().isEmpty() ? Stream.empty() : Stream.of(Quoting.join(instruction.words()));
        return line(
                // The shell has a kill of its own.
                instruction.verb() == Verb.KILL
                        ? "kill_server"
                        : instruction.verb().name().toLowerCase(Locale.ROOT),
                Stream.concat(instruction.arguments().stream().map(Object::toString), words));
    }

    private static String check(Condition condition) {
        return line(condition.function(), condition.arguments(ShellExport::show).stream());
    }

    private static String line(String function, Stream<String> arguments) {
        return "    " + function
                + arguments.map(argument -> " " + quote(argument)).collect(joining());
    }

    /** A value as the script sees it through redis-cli, which escapes nothing in an error. */
    private static String show(Reply value) {
        return value instanceof Reply.Failure failure
                ? "(error) " + failure.text().chars()
                : withOneNil(value).toString();
    }

    private static Reply withOneNil(Reply value) {
        List<Reply> items = value.items().stream().map(ShellExport::withOneNil).toList();
        if (value instanceof Reply.Array) {
            return new Reply.Array(items);
        } else if (value instanceof Reply.Pairs) {
            return new Reply.Pairs(items);
        }
        return value instanceof Reply.Nil ? Reply.Nil.BULK : value;
    }

    /** One word for the shell. Bytes that are not printable come from printf, so that the file stays plain text. */
    private static String quote(String bytes) {
        if (bytes.matches("[\\w.-]+")) {
            return bytes;
        }
        StringBuilder word = new StringBuilder("'");
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c < ' ' || c > '~') {
                word.append("'\"$(printf '\\%03o')\"'".formatted((int) c));
            } else {
                word.append(c == '\'' ? "'\\''" : String.valueOf(c));
            }
        }
        return word.append('\'').toString();
    }

    private static String printable(String text) {
        return Quoting.escape(Bytes.of(text).chars());
    }
}
