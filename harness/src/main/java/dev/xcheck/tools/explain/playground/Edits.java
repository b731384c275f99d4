package dev.xcheck.tools.explain.playground;

import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;

/** Carries out the forms of the playground's page. */
final class Edits {
    private Edits() {}

    /** The state that a form leads to. The text in the prompt stays there until it has been run. */
    static Visit apply(FormFields form, Visit visit) {
        String draft = form.get("commands").replace("\r\n", "\n");
        String built = form.get("built");
        Script script = visit.script();
        try {
            return switch (form.get("do")) {
                case "run" -> run(draft, visit, "");
                case "build" -> run(built, visit, draft);
                case "undo" -> visit.undone().showing(draft, List.of());
                case "clear" -> change(visit, script.withSteps(List.of()), draft);
                case "remove" -> change(visit, without(script, form.get("step")), draft);
                case "limits" -> change(visit, withLimits(script, form), draft);
                default -> throw new IllegalArgumentException("the form asks for nothing that the playground does");
            };
        } catch (IllegalArgumentException | BadInputException e) {
            String typed = draft.isEmpty() || built.isEmpty() ? draft + built : draft + "\n" + built;
            return visit.refusing(typed, String.valueOf(e.getMessage()));
        }
    }

    private static Visit run(String text, Visit visit, String draft) {
        PromptText.Result read = PromptText.read(text, visit.explanation());
        return visit.changedTo(read.explanation()).showing(draft, read.notes());
    }

    private static Visit change(Visit visit, Script changed, String draft) {
        return visit.changedTo(visit.explanation().withScript(changed)).showing(draft, List.of());
    }

    private static Script without(Script script, String number) {
        List<Step> steps = new ArrayList<>(script.steps());
        int index = number.matches("\\d{1,9}") ? Integer.parseInt(number) - 1 : -1;
        if (index < 0 || index >= steps.size()) {
            throw new IllegalArgumentException("there is no such step to remove");
        }
        steps.remove(index);
        return script.withSteps(steps);
    }

    private static Script withLimits(Script script, FormFields form) {
        return script.withSettings(script.settings()
                .with(Settings.NODE_ENTRIES, form.get("entries").strip())
                .with(Settings.NODE_BYTES, form.get("bytes").strip()));
    }
}
