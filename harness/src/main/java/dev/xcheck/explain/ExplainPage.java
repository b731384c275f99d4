package dev.xcheck.explain;

import static java.util.Objects.requireNonNull;

import dev.xcheck.page.Html;
import dev.xcheck.page.Words;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code explain.html} shows. Only the playground has a {@code prompt}. */
record ExplainPage(
        String title,
        String protocol,
        String maxEntries,
        String maxBytes,
        List<Choice> releases,
        List<Line> log,
        int step,
        String film,
        @Nullable RecordedFailure failure,
        @Nullable Prompt prompt) {
    private static final int LONGEST_COMMAND = 400;

    record Choice(String name, String difference) {}

    record Line(int number, String command, String reply) {}

    /** What was typed and refused, and why; both empty if nothing was. */
    record Prompt(String typed, String error, List<Suggestion> suggestions) {}

    static ExplainPage of(Lesson lesson) {
        Script script = lesson.script();
        Film film = new Film(script, Lesson.intended(), lesson.releases());
        List<String> commands = script.lines();
        return new ExplainPage(
                lesson.stored().title(),
                script.protocol().name(),
                setting(script, Settings.NODE_ENTRIES),
                setting(script, Settings.NODE_BYTES),
                lesson.releases().stream()
                        .map(release -> new Choice(release.toString(), difference(film.differences(release))))
                        .toList(),
                IntStream.range(0, commands.size())
                        .mapToObj(
                                i -> new Line(i + 1, Words.shortened(commands.get(i), LONGEST_COMMAND), film.reply(i)))
                        .toList(),
                lesson.step(),
                film.toJson(),
                RecordedFailure.of(lesson.stored(), film.differences(lesson.beside()) > 0)
                        .orElse(null),
                null);
    }

    ExplainPage with(Prompt added) {
        return new ExplainPage(title, protocol, maxEntries, maxBytes, releases, log, step, film, failure, added);
    }

    private static String setting(Script script, String name) {
        return script.settings().config().getOrDefault(name, requireNonNull(Settings.DEFAULT_CONFIG.get(name)));
    }

    private static String difference(int steps) {
        return steps == 0 ? "no difference" : "differs at " + Words.count(steps, "step");
    }

    String toHtml() {
        return Html.page(
                title + " - xcheck explain",
                "explain/explain.html",
                this,
                "explain/drawing.css",
                "explain/explain.css",
                "explain/explain.js");
    }
}
