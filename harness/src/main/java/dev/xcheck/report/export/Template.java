package dev.xcheck.report.export;

import static java.util.Objects.requireNonNull;

import dev.xcheck.page.Resources;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Fills a resource file. {@code {{name}}} stands for a value. The lines from {@code {{#a,b}}} to {@code {{/}}} are kept
 * if one of those flags is on, and after {@code {{^a}}} if none is.
 */
final class Template {
    private static final Pattern SECTION = Pattern.compile("\\{\\{([#^/])([\\w,-]*)}}");
    private static final Pattern VALUE = Pattern.compile("\\{\\{(\\w+)}}");

    private Template() {}

    static String fill(String name, Set<String> flags, Map<String, String> values) {
        StringBuilder kept = new StringBuilder();
        Deque<Boolean> sections = new ArrayDeque<>();
        for (String line :
                Resources.text("report/export/" + name + ".template").lines().toList()) {
            Matcher section = SECTION.matcher(line);
            if (!section.matches()) {
                kept.append(sections.contains(false) ? "" : line + "\n");
            } else if (section.group(1).equals("/")) {
                sections.pop();
            } else {
                boolean on = Arrays.stream(section.group(2).split(",", -1)).anyMatch(flags::contains);
                sections.push(on == section.group(1).equals("#"));
            }
        }
        // One pass, so that nothing inside a value is taken for a mark.
        return VALUE.matcher(kept)
                .replaceAll(mark -> Matcher.quoteReplacement(requireNonNull(values.get(mark.group(1)), mark.group())));
    }
}
