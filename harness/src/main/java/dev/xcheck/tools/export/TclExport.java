package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.text.Templates;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a test for Redis's own suite, which gives it servers of its own. */
final class TclExport {
    private static final String INDENT = "        ";

    private TclExport() {}

    static String render(Repro repro) {
        ReproPlan plan = ReproPlan.of(repro, "").comparingOnlyReplies();
        return Templates.plain(
                "tools/export/repro.tcl.template",
                plan.flags(),
                Map.of(
                        "title",
                        word(Quoting.escape(Bytes.of(repro.stored().title()).chars())),
                        "recorded",
                        RecordedValues.comment(repro),
                        "deletion",
                        words(plan.deletion().stream()),
                        "waited",
                        plan.waited(),
                        "steps",
                        plan.instructions().stream().map(TclExport::call).collect(joining("\n")),
                        "checks",
                        plan.conditions().stream().map(TclExport::check).collect(joining("\n"))));
    }

    private static String call(Instruction instruction) {
        String name = "repro::" + instruction.verb().name().toLowerCase(Locale.ROOT);
        return INDENT
                + (name + " " + words(Stream.concat(instruction.arguments().stream(), instruction.words().stream())))
                        .strip();
    }

    private static String check(Condition condition) {
        List<String> arguments = condition.arguments();
        String actual = value(condition.reply(), condition);
        if (condition.test() instanceof Condition.Same same) {
            return INDENT + "assert_equal " + value(same.original(), condition) + " " + actual;
        } else if (condition.test() instanceof Condition.Near) {
            return INDENT + "repro::assert_near " + words(arguments.stream());
        }
        String assertion = condition.test() instanceof Condition.Reject ? "assert_not_equal " : "assert_equal ";
        return INDENT + assertion + word(arguments.get(2)) + " " + actual;
    }

    private static String value(String reply, Condition condition) {
        return "[repro::value " + words(Stream.of(reply, condition.path())) + "]";
    }

    private static String words(Stream<?> words) {
        return words.map(Object::toString).map(TclExport::word).collect(joining(" "));
    }

    /** One word that is also safe inside the braces of a test's body. */
    private static String word(String bytes) {
        if (bytes.matches("[\\w*>+~=.:()-]+")) {
            return bytes;
        } else if (bytes.matches("[ -~&&[^{}\\\\]]*")) {
            return "{" + bytes + "}";
        }
        StringBuilder word = new StringBuilder("\"");
        for (int i = 0; i < bytes.length(); i++) {
            char c = bytes.charAt(i);
            if (c < ' ' || c > '~') {
                word.append("\\%03o".formatted((int) c));
            } else {
                word.append("\"\\$[]{}".indexOf(c) >= 0 ? "\\" : "").append(c);
            }
        }
        return word.append('"').toString();
    }
}
