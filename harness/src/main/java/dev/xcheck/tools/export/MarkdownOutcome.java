package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.Difference;
import dev.xcheck.check.Evidence;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.text.Markdown;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sections of a bug report that say what should happen and what does, with values as redis-cli prints them.
 *
 * @param script the steps that the report lists
 */
record MarkdownOutcome(Repro repro, Script script) {
    private static final int LONGEST_COMMAND = 200;

    String expected() {
        Symptom symptom = repro.symptom();
        String recorded = symptom.expected().map(value -> block(value.lines())).orElse("");
        return switch (repro.kind()) {
            case VALUE -> expectedValue();
            case WAIT -> replies(Step.Command::mayBlock);
            case COPY -> expectedCopy() + recorded;
            case FAULT ->
                symptom.bringsServerDown()
                        ? "The server stays up, and answers every command."
                        : "The server answers every command, and accepts its own data.";
            case CONNECTION ->
                "The connection stays open, each command gets one reply, and the final `PING` gets:" + block(pongs());
            case SIDE_EFFECT -> "In the last step, " + listener() + ":" + recorded;
            case USAGE -> "After the last step, " + query() + " is:" + recorded;
            case LEAK -> "When the steps are repeated, with their keys deleted after each run:" + recorded;
            case SLOT_STATS -> "On a node with `cluster-slot-stats-enabled yes`, after the last step:" + recorded;
            case UPGRADE ->
                "When the keys are dumped on the other server and restored on this one, "
                        + (symptom.query().isEmpty() ? "`RESTORE` gets" : field() + " to " + query() + " is") + ":"
                        + recorded;
        };
    }

    String actual() {
        Symptom symptom = repro.symptom();
        if (symptom.actual().isEmpty()) {
            return unrecorded();
        }
        Evidence.Printed actual = symptom.actual().get();
        Stream<String> kindsOfNil = symptom.expected().filter(any -> symptom.printsAlike()).stream()
                .map(expected -> "redis-cli prints every kind of nil alike. On the wire this is "
                        + Markdown.code(actual.text()) + ", and should be " + Markdown.code(expected.text()) + ".");
        Stream<String> explanation = Stream.of(symptom.explanation())
                .filter(words -> !words.isEmpty())
                .map(words -> "Note: " + Markdown.text(words) + ".");
        return Stream.of(Stream.of(Markdown.fenced(String.join("\n", actual.lines()))), kindsOfNil, explanation)
                .flatMap(paragraphs -> paragraphs)
                .collect(joining("\n\n"));
    }

    /** Only a case can lack the value. It keeps none that may differ in the next run. */
    private String unrecorded() {
        Symptom symptom = repro.symptom();
        if (repro.kind().isFault() && !symptom.cause().isEmpty()) {
            return Markdown.fenced(symptom.cause());
        } else if (repro.kind().isFault()) {
            return symptom.bringsServerDown() ? "The server dies." : "The server stops answering.";
        } else if (symptom.expected().filter(Evidence.Printed::isError).isPresent()) {
            return "The command is accepted.";
        }
        return "The case does not record it. Run the steps, and put here what the server gives.";
    }

    private String expectedValue() {
        Symptom symptom = repro.symptom();
        int last = script.steps().size() - 1;
        boolean queried = !symptom.query().isEmpty();
        if (!queried
                && symptom.expected().isEmpty()
                && (symptom.step().isEmpty() || !(script.steps().get(last) instanceof Step.Command))) {
            return replies(any -> true);
        }
        List<String> value = symptom.expected().map(Evidence.Printed::lines).orElseGet(() -> {
            Simulation model = Simulation.of(script, repro.profile());
            Optional<Reply> whole =
                    queried ? Optional.of(model.read(symptom.database(), symptom.query())) : model.eventualReply(last);
            return whole.flatMap(symptom.path()::in).orElse(Difference.ABSENT).lines();
        });
        return capitalised(field()) + " to " + (queried ? query() : step(last)) + " is:" + block(value);
    }

    private String expectedCopy() {
        Symptom symptom = repro.symptom();
        if (symptom.isOfField("woken")) {
            return "When the slot has migrated, a reader that was blocked on it gets:";
        }
        String database = symptom.database() == 0 ? "" : " in database " + symptom.database();
        return capitalised(field()) + " to " + query() + database + " is the same in the copy as in the original"
                + (symptom.expected().isPresent() ? ":" : ".");
    }

    /**
     * What each of these commands gets in the end, by the case or else by the model. Of a repeat that is the last call.
     */
    private String replies(Predicate<Step.Command> wanted) {
        Simulation model = Simulation.of(script, repro.profile());
        List<String> paragraphs = new ArrayList<>();
        Repeats.folded(script.steps()).forEach((first, line) -> {
            int index = first + line.times() - 1;
            if (script.steps().get(index) instanceof Step.Command command && wanted.test(command)) {
                List<String> lines = repro.stored()
                        .replies()
                        .getOrDefault(
                                index, model.eventualReply(index).orElseThrow().lines());
                paragraphs.add(step(index)
                        + (staysBlocked(model, index, command.client()) ? " stays blocked." : " gets:" + block(lines)));
            }
        });
        return String.join("\n\n", paragraphs);
    }

    private static boolean staysBlocked(Simulation model, int index, int client) {
        return model.reply(index).isEmpty()
                && model.outcomes().stream()
                        .skip(index + 1L)
                        .flatMap(outcome -> outcome.woken().stream())
                        .noneMatch(woken -> woken.client() == client);
    }

    private List<String> pongs() {
        return new InstructionSchedule(repro, "")
                .readings().probes().values().stream().map(Reply::toString).toList();
    }

    private String listener() {
        return switch (repro.symptom().check().orElseThrow()) {
            case EVENTS -> "a subscriber to keyspace notifications gets";
            case INVALIDATION -> "a client that tracks the key gets";
            default -> "the replication stream, or `rdb_changes_since_last_save`, shows";
        };
    }

    private String field() {
        ReplyPath path = repro.symptom().path();
        return path.equals(ReplyPath.WHOLE)
                ? "the reply"
                : "the field " + Markdown.code(path.toString()) + " of the reply";
    }

    private String query() {
        List<Bytes> query = repro.symptom().query();
        return Markdown.code(query.isEmpty() ? "XINFO STREAM FULL" : Quoting.join(query));
    }

    private String step(int index) {
        return Markdown.code(TextFormat.shortened(StepText.format(script.steps().get(index)), LONGEST_COMMAND));
    }

    private static String block(List<String> lines) {
        return "\n\n" + Markdown.fenced(String.join("\n", lines));
    }

    private static String capitalised(String words) {
        return Character.toUpperCase(words.charAt(0)) + words.substring(1);
    }
}
