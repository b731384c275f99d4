package dev.xcheck.report.export;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Names;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.report.export.Action.Verb;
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
        Plan plan = Plan.of(stored, profile, Plan.OWN_KEYS);
        if (plan.does(Verb.RESTART) || plan.does(Verb.JOIN_REPLICA)) {
            throw new Inexpressible(
                    "a test with only a server's address cannot restart it or give it a replica", Format.TCL);
        }
        int words = plan.actions().stream()
                .mapToInt(action -> 2 + action.words().size())
                .sum();
        if (words + 2 * plan.claims().size() > MOST_WORDS) {
            throw new Inexpressible("it is too long for a Java method", "shrink it first");
        }
        String title = stored.title();
        return Template.fill(
                "ReproTest.java",
                plan.flags(),
                Map.of(
                        "title", literal(title.substring(0, Math.min(title.length(), LONGEST_LITERAL))),
                        "prefix", Plan.OWN_KEYS,
                        "control", Integer.toString(Action.CONTROL),
                        "deletion", list(plan.deletion().stream()),
                        "parameters", list(plan.parameters().stream()),
                        "waited", plan.waited(),
                        "steps", plan.actions().stream().map(JunitExport::call).collect(joining("\n")),
                        "checks",
                                plan.claims().stream()
                                        .map(claim -> call(claim.function(), claim.arguments().stream()))
                                        .collect(joining("\n"))));
    }

    private static String call(Action action) {
        String method = HYPHEN.matcher(Names.of(action.verb()))
                .replaceAll(next -> next.group(1).toUpperCase(Locale.ROOT));
        List<Bytes> words = action.words();
        return call(method, Stream.concat(action.arguments().stream(), words.stream()));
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
