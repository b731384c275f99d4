package dev.xcheck.tools.explain;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.text.Templates;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code explain.html} shows, and the playground with it. */
public record ExplainPage(
        String title,
        String protocol,
        String maxEntries,
        String maxBytes,
        List<Choice> releases,
        List<Line> log,
        int step,
        String film,
        @Nullable RecordedFailure failure) {
    private static final int LONGEST_COMMAND = 400;

    record Choice(String name, String difference) {}

    record Line(int number, String command, String reply) {}

    public static ExplainPage of(Explanation explanation) {
        Script script = explanation.script();
        FrameSet film = new FrameSet(script, Profile.intended(), explanation.releases(), explanation.start());
        List<String> commands = script.lines();
        return new ExplainPage(
                explanation.stored().title(),
                script.protocol().name(),
                setting(script, Settings.NODE_ENTRIES),
                setting(script, Settings.NODE_BYTES),
                explanation.releases().stream()
                        .map(release -> new Choice(release.toString(), difference(film.differences(release))))
                        .toList(),
                IntStream.range(0, commands.size())
                        .mapToObj(i ->
                                new Line(i + 1, TextFormat.shortened(commands.get(i), LONGEST_COMMAND), film.reply(i)))
                        .toList(),
                explanation.step(),
                film.toJson(),
                RecordedFailure.of(explanation.stored(), film.differences(explanation.beside()) > 0)
                        .orElse(null));
    }

    private static String setting(Script script, String name) {
        return script.settings().config().getOrDefault(name, requireNonNull(Settings.DEFAULT_CONFIG.get(name)));
    }

    private static String difference(int steps) {
        return steps == 0 ? "no difference" : "differs at " + TextFormat.count(steps, "step");
    }

    String toHtml() {
        return Templates.page(
                title + " - xcheck explain",
                "tools/explain/explain.html",
                this,
                "tools/explain/drawing.css",
                "tools/explain/explain.css",
                "tools/explain/explain.js");
    }
}
