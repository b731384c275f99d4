package dev.xcheck.tools.explain;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A form that the playground's page has sent. Its methods throw {@link IllegalArgumentException} with the cause. */
record PlaygroundForm(Map<String, String> fields) {
    static PlaygroundForm parse(String body) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : body.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            fields.put(URLDecoder.decode(sides[0], UTF_8), sides.length == 2 ? URLDecoder.decode(sides[1], UTF_8) : "");
        }
        return new PlaygroundForm(fields);
    }

    String typed() {
        return field("commands");
    }

    Script applyTo(Script script) {
        List<Step> steps = script.steps();
        return switch (field("do")) {
            case "run" -> script.withSteps(withTyped(steps));
            case "undo" -> script.withSteps(steps.subList(0, Math.max(0, steps.size() - 1)));
            case "clear" -> script.withSteps(List.of());
            case "limits" ->
                script.withSettings(script.settings()
                        .with(Settings.NODE_ENTRIES, field("entries").strip())
                        .with(Settings.NODE_BYTES, field("bytes").strip()));
            default -> throw new IllegalArgumentException("the form asks for nothing that the playground does");
        };
    }

    /** Lines are spelled as in a case, with or without its prompt. */
    private List<Step> withTyped(List<Step> steps) {
        List<Step> all = new ArrayList<>(steps);
        List<String> lines = typed().lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isEmpty() && !lines.get(i).startsWith("#")) {
                    all.add(StepText.parse(lines.get(i).replaceFirst("^[\\w.:]*> ", "")));
                }
            } catch (IllegalArgumentException e) {
                throw lines.size() == 1
                        ? e
                        : new IllegalArgumentException("line " + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        return all;
    }

    private String field(String name) {
        return fields.getOrDefault(name, "");
    }
}
