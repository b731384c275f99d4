package dev.xcheck.tools.explain.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.history.Doubt;
import dev.xcheck.tools.history.Reading;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.paste.ScriptReader;
import dev.xcheck.tools.paste.StartingState;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads what was entered at the prompt: typed steps, a call for help, or anything that {@code explain} reads from a
 * file. Typed steps are read strictly, since the reader of pasted texts would pass over a mistyped line.
 */
final class PromptText {
    private static final String SOURCE = "the pasted text";
    private static final Pattern HELP = Pattern.compile("(?i)(?:help|\\?)(?:\\s+(.*))?");
    private static final Pattern LIKE_A_COMMAND = Pattern.compile("(?!QUEUED)([!@xX]\\w*|[A-Z]{3,})(\\s.*)?");

    /** @param notes for the user, on what was guessed or left out */
    record Result(Explanation explanation, List<String> notes) {}

    private PromptText() {}

    /** Throws {@link IllegalArgumentException} or {@link BadInputException} with the line at fault. */
    static Result read(String text, Explanation old) {
        Matcher help = HELP.matcher(text.strip());
        if (help.matches()) {
            return new Result(old, CommandForms.help(Objects.toString(help.group(1), "")));
        } else if (CaseFiles.startsAsCase(text.getBytes(UTF_8))) {
            return new Result(
                    old.withScript(CaseReader.read(SOURCE, text).script()).startingAt(Simulation.START),
                    List.of("A case starts on an empty server, so it has replaced the script."));
        }
        List<String> lines = text.lines().map(String::strip).toList();
        return lines.stream().allMatch(PromptText::isTyped) ? typed(lines, old) : pasted(text, old);
    }

    private static boolean isTyped(String line) {
        if (isBlank(line) || LIKE_A_COMMAND.matcher(line).matches()) {
            return true;
        }
        String first = line.split("\\s", 2)[0].toUpperCase(Locale.ROOT);
        return CommandSpecs.names().stream().anyMatch(name -> (name + " ").startsWith(first + " "));
    }

    private static boolean isBlank(String line) {
        return line.isEmpty() || line.startsWith("#");
    }

    private static Result typed(List<String> lines, Explanation old) {
        List<Step> steps = new ArrayList<>(old.script().steps());
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!isBlank(lines.get(i))) {
                    steps.addAll(Repeats.unrolled(List.of(StepText.parse(lines.get(i))), steps.size()));
                }
            } catch (IllegalArgumentException e) {
                throw lines.size() == 1
                        ? e
                        : new IllegalArgumentException("line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        Script asTyped = old.script().withSteps(steps);
        Script script = ReaderClients.assign(asTyped, old.script().steps().size());
        return new Result(old.withScript(script), script.equals(asTyped) ? List.of() : List.of(ReaderClients.NOTE));
    }

    /** On an empty script, the text also decides the protocol and the time. */
    private static Result pasted(String text, Explanation old) {
        PastedScript pasted = ScriptReader.read(
                SOURCE, new ByteArrayInputStream(text.getBytes(UTF_8)), StartingState.EMPTY, Reading.Clock.LOGGED);
        Script script = old.script();
        Script longer = script.withSteps(Stream.concat(script.steps().stream(), pasted.script().steps().stream())
                .toList());
        return new Result(
                script.steps().isEmpty()
                        ? old.withScript(longer.withProtocol(pasted.script().protocol()))
                                .startingAt(pasted.start())
                        : old.withScript(longer),
                Stream.concat(pasted.notes().stream(), pasted.doubts().stream().map(Doubt::what))
                        .map(note -> "Pasted text: " + note + ".")
                        .toList());
    }
}
