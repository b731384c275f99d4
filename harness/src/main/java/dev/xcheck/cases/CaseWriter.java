package dev.xcheck.cases;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.StepText;
import dev.xcheck.text.EnumNames;
import java.util.List;
import java.util.stream.Stream;

/** Writes a case as the text that {@link CaseReader} reads. */
public final class CaseWriter {
    private CaseWriter() {}

    public static String write(Case written) {
        StringBuilder text = new StringBuilder();
        header(text, CaseReader.FORMAT_HEADER, CaseReader.FORMAT);
        written.headers()
                .forEach((name, value) -> (name == Header.SIGNATURE ? value.lines() : Stream.of(value))
                        .forEach(line -> header(text, EnumNames.of(name), line)));
        Script script = written.script();
        if (script.protocol() != Protocol.RESP2) {
            header(text, "resp", Integer.toString(script.protocol().version()));
        }
        script.settings().config().forEach((name, value) -> header(text, "config", name + " " + value));
        for (RoundTrip finalCheck : script.settings().finalChecks()) {
            if (written.check()
                    .flatMap(check -> CaseReader.impliedBy(check, script))
                    .filter(finalCheck::equals)
                    .isEmpty()) {
                header(text, "compare", EnumNames.of(finalCheck));
            }
        }
        text.append('\n');
        // Under a repeat stands only the reply to its last call, so none may go on past the step that fails.
        int failing = Math.min(
                written.step().map(step -> step + 1).orElse(0), script.steps().size());
        steps(text, written, 0, failing);
        steps(text, written, failing, script.steps().size());
        return text.toString();
    }

    private static void steps(StringBuilder text, Case written, int from, int to) {
        Repeats.folded(written.script().steps().subList(from, to)).forEach((first, step) -> {
            text.append("> ").append(StepText.format(step)).append('\n');
            written.replies()
                    .getOrDefault(from + first + step.times() - 1, List.of())
                    .forEach(line -> text.append(line.stripTrailing()).append('\n'));
        });
    }

    private static void header(StringBuilder text, String name, String value) {
        text.append((name + ": " + value.replaceAll("\\R", " ")).strip()).append('\n');
    }
}
