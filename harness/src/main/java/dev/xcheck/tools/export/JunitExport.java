package dev.xcheck.tools.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import dev.xcheck.tools.export.Instruction.Verb;
import java.util.ArrayList;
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

    /** A class may have 65,535 constants, and a string takes two. */
    private static final int MOST_STRINGS = 30_000;

    /** A constant may have 64 KB, and a char takes up to three. */
    private static final int LONGEST_LITERAL = 20_000;

    private static final Pattern HYPHEN = Pattern.compile("-(.)");

    /** A call of one of the template's methods. */
    private record Call(String method, List<?> arguments) {
        int words() {
            return 1 + arguments.size();
        }

        String statement() {
            return "        " + method + "(" + list(arguments.stream()) + ");";
        }
    }

    private JunitExport() {}

    static String render(Repro repro) {
        ReproPlan plan = ReproPlan.of(repro, ReproPlan.OWN_KEYS).comparingOnlyReplies();
        if (plan.does(Verb.RESTART) || plan.does(Verb.JOIN_REPLICA)) {
            throw new InexpressibleException(
                    "a test with only a server's address cannot restart it or give it a replica");
        } else if (plan.script().usesDatabases()) {
            throw new InexpressibleException("it changes whole databases, and so needs a server of its own");
        }
        List<Call> steps = plan.instructions().stream().map(JunitExport::call).toList();
        List<Call> checks = plan.conditions().stream()
                .map(condition -> new Call(condition.function(), condition.arguments()))
                .toList();
        requireFitting(Stream.of(steps, checks, List.of(new Call("demand", plan.deletion())))
                .flatMap(List::stream)
                .toList());
        List<String> methods = new ArrayList<>();
        String title = repro.stored().title();
        return Templates.plain(
                "tools/export/ReproTest.java.template",
                plan.flags(),
                Map.of(
                        "title", literal(title.substring(0, Math.min(title.length(), LONGEST_LITERAL))),
                        "recorded",
                                RecordedValues.lines(repro).stream()
                                        .map(line -> ",\n            " + literal(line))
                                        .collect(joining()),
                        "prefix", ReproPlan.OWN_KEYS,
                        "control", Integer.toString(Instruction.CONTROL),
                        "deletion", list(plan.deletion().stream()),
                        "parameters", list(plan.parameters().stream()),
                        "waited", plan.waited(),
                        "steps", statements(steps, methods),
                        "checks", statements(checks, methods),
                        "parts", String.join("", methods)));
    }

    private static void requireFitting(List<Call> calls) {
        long strings = calls.stream()
                .flatMap(call -> call.arguments().stream())
                .map(Object::toString)
                .distinct()
                .count();
        if (strings > MOST_STRINGS || calls.stream().anyMatch(call -> call.words() > MOST_WORDS)) {
            throw new InexpressibleException("it is too long for a Java class", "shrink it first");
        }
    }

    /** The statements of the test's method. Calls that would not fit there go into methods of their own. */
    private static String statements(List<Call> calls, List<String> methods) {
        // Steps and checks share the test's method.
        if (calls.stream().mapToInt(Call::words).sum() <= MOST_WORDS / 2) {
            return calls.stream().map(Call::statement).collect(joining("\n"));
        }
        List<Call> parts = new ArrayList<>();
        for (int from = 0, to = 0; from < calls.size(); from = to) {
            for (int words = 0; to < calls.size() && words + calls.get(to).words() <= MOST_WORDS; to++) {
                words += calls.get(to).words();
            }
            String name = "part" + (methods.size() + 1);
            methods.add(calls.subList(from, to).stream()
                    .map(Call::statement)
                    .collect(joining("\n", "\n    private void " + name + "() throws Exception {\n", "\n    }\n")));
            parts.add(new Call(name, List.of()));
        }
        return statements(parts, methods);
    }

    private static Call call(Instruction instruction) {
        String method = HYPHEN.matcher(EnumNames.of(instruction.verb()))
                .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
        return new Call(
                method,
                Stream.concat(instruction.arguments().stream(), instruction.words().stream())
                        .toList());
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
