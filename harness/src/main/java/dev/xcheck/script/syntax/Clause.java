package dev.xcheck.script.syntax;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * One part of a command as its documentation would spell it, such as {@code [KEEPREF | DELREF | ACKED]}. A server takes
 * more than this: options in any order, some of them twice, and both of XCFGSET's at once.
 */
public record Clause(boolean required, List<Alternative> alternatives) {
    private static final List<String> THRESHOLDS = List.of("MAXLEN", "MINID");
    private static final List<String> APPROXIMATE = List.of("MAXLEN ~", "MINID ~");
    private static final List<String> IDMP_LIMITS = List.of("IDMP-DURATION", "IDMP-MAXSIZE");
    private static final List<List<String>> CHOICES = List.of(
            CommandSpecs.POLICIES,
            THRESHOLDS,
            IDMP_LIMITS,
            List.of("FAIL", "SILENT", "FATAL"),
            List.of("IDMPAUTO", "IDMP"),
            List.of("NX", "XX", "GT", "LT"),
            List.of("ASYNC", "SYNC"),
            List.of("TIMEOUT", "ERROR"));

    /** Required wherever they are taken, and written before the other options or after them. */
    private static final List<String> FIRST = List.of("GROUP", "FAIL");

    private static final List<String> LAST = List.of("IDS", "STREAMS");

    /**
     * One way to write a clause.
     *
     * @param keyword empty for arguments that have none
     * @param needs the keywords of which it needs one beside it, if any
     */
    public record Alternative(String keyword, List<Role> arguments, List<String> needs) {}

    /** In the order of writing. */
    static List<Clause> of(CommandSpec spec) {
        CommandSyntax syntax = spec.syntax();
        List<Clause> clauses = new ArrayList<>();
        boolean listFollowsHead = syntax.tail().isEmpty() && !spec.options().contains("IDS");
        addArguments(clauses, true, syntax.head(), listFollowsHead ? syntax.repeated() : List.of());
        clauses.addAll(options(spec));
        if (!syntax.tail().isEmpty()) {
            addArguments(clauses, !syntax.repeated().isEmpty(), syntax.tail(), syntax.repeated());
        }
        return clauses;
    }

    /** A clause of arguments alone. */
    public static Clause ofArguments(boolean required, List<Role> arguments) {
        return new Clause(required, List.of(new Alternative("", arguments, List.of())));
    }

    private static void addArguments(List<Clause> clauses, boolean required, List<Role> fixed, List<Role> repeated) {
        List<Role> roles = Stream.concat(fixed.stream(), repeated.stream()).toList();
        if (!roles.isEmpty()) {
            clauses.add(ofArguments(required, roles));
        }
    }

    private static List<Clause> options(CommandSpec spec) {
        List<List<String>> choices = spec.options().stream()
                .filter(option -> !spec.refusedOptions().contains(option))
                .sorted(Comparator.comparing(option -> FIRST.contains(option) ? -1 : LAST.contains(option) ? 1 : 0))
                .map(option -> CHOICES.stream()
                        .filter(choice -> choice.contains(option))
                        .findFirst()
                        .orElse(List.of(option)))
                .distinct()
                .toList();
        return choices.stream()
                .map(choice -> new Clause(
                        isRequired(choice, spec),
                        choice.stream()
                                .flatMap(option -> alternatives(option, spec))
                                .toList()))
                .toList();
    }

    private static boolean isRequired(List<String> choice, CommandSpec spec) {
        return FIRST.contains(choice.get(0))
                || LAST.contains(choice.get(0))
                || (spec.requiredKeywords() > 0
                        && List.of(THRESHOLDS, IDMP_LIMITS).contains(choice));
    }

    private static Stream<Alternative> alternatives(String option, CommandSpec spec) {
        List<Role> arguments = switch (option) {
            case "IDS" -> List.of(Role.ID);
            case "STREAMS" -> List.of(Role.KEY, Role.ID);
            default -> requireNonNull(spec.syntax().options().get(option));
        };
        return (THRESHOLDS.contains(option) ? Stream.of(option, option + " ~") : Stream.of(option))
                .map(keyword -> new Alternative(keyword, arguments, needs(option, spec)));
    }

    private static List<String> needs(String option, CommandSpec spec) {
        if (option.equals("LIMIT")) {
            return APPROXIMATE;
        } else if (CommandSpecs.POLICIES.contains(option) && spec.options().containsAll(THRESHOLDS)) {
            return Stream.concat(THRESHOLDS.stream(), APPROXIMATE.stream()).toList();
        } else if (option.equals("COUNT") && spec.options().contains("FULL")) {
            return List.of("FULL");
        }
        // XPENDING takes IDLE only with its range, which has no keyword.
        return option.equals("IDLE") && !spec.syntax().tail().isEmpty() ? List.of("") : List.of();
    }
}
