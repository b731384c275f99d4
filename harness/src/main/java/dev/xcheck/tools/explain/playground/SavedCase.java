package dev.xcheck.tools.explain.playground;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.Reading;
import dev.xcheck.tools.history.Source;
import dev.xcheck.tools.history.SourcedStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The playground's script as a case that a server can replay, with the replies that the page shows. */
final class SavedCase {
    private SavedCase() {}

    /** A reply that a server would give otherwise at another time, such as an idle time, is left out. */
    static String of(Explanation explanation) {
        Script script = withShortWaits(withQuotedIds(explanation));
        return CaseWriter.write(
                new Case("playground", Map.of(), script, Predictions.timelessReplies(script, Profile.intended())));
    }

    /** If a command quotes an ID that {@code XADD *} has made on the page, a server must be told to make the same. */
    private static Script withQuotedIds(Explanation explanation) {
        Script script = explanation.script();
        Simulation shown = Simulation.of(script, Profile.intended(), explanation.start(), 0);
        List<SourcedStep> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            Source source = Source.at(steps.size() + 1, null);
            steps.add(new SourcedStep(
                    step,
                    shown.result(steps.size()).orElse(null) instanceof Reply.Bulk id
                            ? source.withMadeId(id.value().chars())
                            : source));
        }
        return script.withSteps(
                Reading.of(steps, script.protocol(), Reading.Clock.LOGGED, new ReaderNotes()).steps().stream()
                        .map(SourcedStep::step)
                        .toList());
    }

    /** A pause in a log can be longer than one step of a case may be. */
    private static Script withShortWaits(Script script) {
        List<Step> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            if (step instanceof Step.Wait wait && wait.millis() > StepText.MAX_WAIT_MILLIS) {
                for (int left = wait.millis(); left > 0; left -= StepText.MAX_WAIT_MILLIS) {
                    steps.add(new Step.Wait(Math.min(left, StepText.MAX_WAIT_MILLIS)));
                }
            } else {
                steps.add(step);
            }
        }
        return script.withSteps(steps);
    }
}
