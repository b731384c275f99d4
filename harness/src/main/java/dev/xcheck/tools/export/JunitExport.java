package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a Jupiter test class. A case's text goes only into string literals, never into a comment or a name. */
final class JunitExport {
    /** A method may have 64 KB of code, and a word takes about eight bytes of it. */
    private static final int MOST_WORDS = 6_000;

    /** A constant may have 64 KB, and a char takes up to three. */
    private static final int LONGEST_LITERAL = 20_000;

    private static final Pattern HYPHEN = Pattern.compile("-(.)");

    private JunitExport() {}

    static String render(Case stored, Profile profile) {
        ReproPlan plan = ReproPlan.of(stored, profile, ReproPlan.OWN_KEYS).withoutSideEffects();
        if (plan.does(Verb.RESTART) || plan.does(Verb.JOIN_REPLICA)) {
            throw new InexpressibleException(
                    "a test with only a server's address cannot restart it or give it a replica", ExportFormat.TCL);
        }
        if (stored.script().usesDatabases()) {
            throw new InexpressibleException(
                    "it changes whole databases, and so needs a server of its own", ExportFormat.TCL);
        }
        int words = plan.instructions().stream()
                .mapToInt(instruction -> 2 + instruction.words().size())
                .sum();
        if (words + 2 * plan.conditions().size() > MOST_WORDS) {
            throw new InexpressibleException("it is too long for a Java method", "shrink it first");
        }
        String title = stored.title();
        return Templates.plain(
                "tools/export/ReproTest.java.template",
                plan.flags(),
                Map.of(
                        "title", literal(title.substring(0, Math.min(title.length(), LONGEST_LITERAL))),
                        "prefix", ReproPlan.OWN_KEYS,
                        "control", Integer.toString(Instruction.CONTROL),
                        "deletion", list(plan.deletion().stream()),
                        "parameters", list(plan.parameters().stream()),
                        "waited", plan.waited(),
                        "steps",
                                plan.instructions().stream()
                                        .map(JunitExport::call)
                                        .collect(joining("\n")),
                        "checks",
                                plan.conditions().stream()
                                        .map(condition -> call(condition.function(), condition.arguments().stream()))
                                        .collect(joining("\n"))));
    }

    private static String call(Instruction instruction) {
        String method = HYPHEN.matcher(EnumNames.of(instruction.verb()))
                .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
        List<Bytes> words = instruction.words();
        return call(method, Stream.concat(instruction.arguments().stream(), words.stream()));
    }

    private static String call(String method, Stream<?> arguments) {
        return "        " + method + "(" + list(arguments) + ");";
    }

    private static String list(Stream<?> arguments) {
        return arguments
                .map(argument -> argument instanceof Integer ? argument.toString() : string(argument.toString()))
                .collect(joining(", "));
    }

    private static String string(String text) {
        if (text.length() <= LONGEST_LITERAL) {
            return literal(text);
        }
        return IntStream.iterate(0, at -> at < text.length(), at -> at + LONGEST_LITERAL)
                .mapToObj(at -> literal(text.substring(at, Math.min(text.length(), at + LONGEST_LITERAL))))
                .collect(joining(", ", "String.join(\"\", ", ")"));
    }

    /** Bytes are spelled in octal, since the compiler turns a Unicode escape into its char before it reads anything. */
    private static String literal(String text) {
        StringBuilder literal = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~') {
                literal.append(c > 0xff ? "\\u%04x".formatted((int) c) : "\\%03o".formatted((int) c));
            } else {
                literal.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return literal.append('"').toString();
    }
}
