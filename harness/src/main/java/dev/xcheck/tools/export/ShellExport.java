package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.profile.Profile;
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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Writes {@code repro.sh}. Commands reach redis-cli on its standard input, in its own quoting. */
final class ShellExport {
    private static final String UNKNOWN_COMMAND = "ERR unknown command";
    private static final List<String> UNKNOWN_OPTION = List.of("ERR syntax error", "ERR Invalid stream ID");

    private ShellExport() {}

    static String render(Case stored, Profile profile) {
        ReproPlan plan = ReproPlan.of(stored, profile, ReproPlan.OWN_KEYS);
        requireExpressible(plan);
        String checks = plan.conditions().stream().map(ShellExport::check).collect(joining("\n"));
        Set<String> flags = plan.flags();
        if (stored.isOfCheck(CheckKind.HANG)) {
            flags.add("hang");
        }
        if (stored.header(Header.ACTUAL)
                .filter(actual -> actual.contains("(type :)"))
                .isPresent()) {
            flags.add("unreadable");
        }
        // A release that lacks a command can neither show the bug nor its fix, unless the lack is the bug.
        if (!stored.isOfConnection()
                && !(checks + stored.header(Header.ACTUAL).orElse("") + stored.signatures())
                        .contains(UNKNOWN_COMMAND)) {
            flags.add("needs-commands");
        }
        // So too with an option, which an older release takes for a syntax error or a bad ID.
        String spelledOut = checks
                + stored.header(Header.ACTUAL)
                + stored.signatures()
                + Predictions.timelessReplies(stored.script(), profile).values();
        if (stored.check().isPresent()
                && !stored.isOfConnection()
                && UNKNOWN_OPTION.stream().noneMatch(spelledOut::contains)) {
            flags.add("needs-options");
        }
        return Templates.plain(
                "tools/export/repro.sh.template",
                flags,
                Map.of(
                        "title", printable(stored.title()),
                        "prefix", ReproPlan.OWN_KEYS,
                        "replicaUsage", plan.does(Verb.ASK_REPLICA) ? " REPLICA_HOST [REPLICA_PORT]" : "",
                        "protocolFlag", stored.script().protocol() == Protocol.RESP3 ? " -3" : "",
                        "deletion", quote(Quoting.join(plan.deletion())),
                        "parameters", String.join(" ", plan.parameters()),
                        "waited", plan.waited(),
                        "steps", steps(plan),
                        "checks",
                                stored.isOfLeak()
                                        ? "    frees_memory"
                                        : checks.isEmpty() ? "    survives" + lastAnswer(plan) : checks));
    }

    private static String lastAnswer(ReproPlan plan) {
        boolean pings = plan.instructions().stream()
                .anyMatch(instruction ->
                        instruction.verb() == Verb.SEND && instruction.reply().equals(InstructionSchedule.NEXT));
        return pings
                ? " "
                        + quote(InstructionSchedule.NEXT + " "
                                + new InstructionSchedule(plan.stored(), ReproPlan.OWN_KEYS).pong())
                : "";
    }

    static String unable(Case stored, String reason) {
        return Templates.plain(
                "tools/export/unable.sh.template",
                Set.of(),
                Map.of("title", printable(stored.title()), "reason", quote(reason)));
    }

    private static void requireExpressible(ReproPlan plan) {
        Case stored = plan.stored();
        if (plan.does(Verb.RESTART)) {
            throw new InexpressibleException("redis-cli cannot restart a server", ExportFormat.TCL);
        } else if (plan.does(Verb.JOIN_REPLICA) && stored.script().steps().contains(new Step.JoinReplica())) {
            throw new InexpressibleException("a replica that joins half way would lose its own data", ExportFormat.TCL);
        }
        Optional<String> wrong = Conditions.recorded(stored).map(ShellExport::show);
        Optional<String> right =
                stored.header(Header.EXPECTED).flatMap(ReplyParser::inline).map(ShellExport::show);
        if (wrong.isPresent() && wrong.equals(right)) {
            throw new InexpressibleException("redis-cli prints every kind of nil alike", ExportFormat.JUNIT);
        }
    }

    /** The instructions to write. The user's replica is following already. */
    private static String steps(ReproPlan plan) {
        // Some servers close the connection after an error, and redis-cli then drops the next command.
        Set<String> errors = plan.stored().replies().entrySet().stream()
                .filter(reply -> reply.getValue().get(0).startsWith("(error)")
                        && !plan.stored().isOfConnection())
                .map(reply -> InstructionSchedule.replyOf(reply.getKey()))
                .collect(toSet());
        List<String> lines = new ArrayList<>();
        Map<Integer, Long> selected = new HashMap<>();
        for (List<Instruction> run : RedisCliRuns.runs(plan.instructions(), sent -> errors.contains(sent.reply()))) {
            Verb verb = run.get(0).verb();
            if (plan.stored().script().usesDatabases()) {
                lines.add("    database=" + database(run, selected));
            }
            if (verb != Verb.JOIN_REPLICA) {
                lines.add(verb == Verb.SEND ? send(run) : call(run.get(0)));
            }
        }
        return String.join("\n", lines) + "\n    return 0";
    }

    /** The database in which a run starts, since it has a new connection. Notes those that its client selects. */
    private static long database(List<Instruction> run, Map<Integer, Long> selected) {
        if (run.get(0).verb() != Verb.SEND && run.get(0).verb() != Verb.BLOCK) {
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

    private static String send(List<Instruction> run) {
        return run.stream().map(Instruction::reply).collect(joining(" ", "    send ", " <<'END'\n"))
                + run.stream()
                        .map(instruction -> Quoting.join(instruction.words()) + "\n")
                        .collect(joining())
                + "END";
    }

    private static String call(Instruction instruction) {
        Stream<String> words =
                instruction.words().isEmpty() ? Stream.empty() : Stream.of(Quoting.join(instruction.words()));
        return line(
                instruction.verb().name().toLowerCase(Locale.ROOT),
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
