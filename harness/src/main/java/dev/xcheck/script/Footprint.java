package dev.xcheck.script;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * What a failing script is made of, whatever its names and numbers. If the footprint of a minimal script is within
 * that of a longer one which fails in the same way, the longer one holds all that the bug needs.
 *
 * @param failing the step to blame, with keywords for its unusual arguments; empty if no step is to blame
 * @param earlier the steps before it, other than those that add a plain entry or group
 */
public record Footprint(Optional<StepPattern> failing, Set<StepPattern> earlier, NumberSizes sizes, Protocol protocol) {
    /** Is within any other. */
    public static final Footprint NONE =
            new Footprint(Optional.empty(), Set.of(), NumberSizes.of(Script.of()), Protocol.RESP2);

    /** Stands for any step that removes entries, since a bug about a missing entry seldom cares which. */
    private static final StepPattern REMOVAL = new StepPattern("removal", List.of());

    private static final List<StepPattern> PLAIN =
            List.of(StepPattern.parse("XADD"), StepPattern.parse("XGROUP CREATE MKSTREAM $"));
    private static final Set<String> UNUSUAL =
            Set.of("HUGE", "LAST", "REPEATED", "MALFORMED", "NEGATIVE", "ZERO", "EMPTY", "ODD");

    /** That of a script which fails in its last step, or after it. */
    public static Footprint of(Script script, boolean blamesLastStep) {
        int count = script.steps().size() - (blamesLastStep ? 1 : 0);
        return new Footprint(
                Optional.of(script.steps())
                        .filter(steps -> blamesLastStep)
                        .map(steps -> withArguments(steps.get(count))),
                script.steps().stream()
                        .limit(count)
                        .map(Footprint::asHistory)
                        .filter(pattern -> PLAIN.stream().noneMatch(pattern::isWithin))
                        .collect(toSet()),
                NumberSizes.of(script),
                script.protocol());
    }

    private static StepPattern asHistory(Step step) {
        return step instanceof Step.Command command
                        && (command.name().matches("XDEL|XDELEX") || command.has("MAXLEN") || command.has("MINID"))
                        && !command.isMalformed()
                ? REMOVAL
                : StepPattern.of(step);
    }

    private static StepPattern withArguments(Step step) {
        Set<String> keywords = new TreeSet<>(StepPattern.of(step).keywords());
        if (step instanceof Step.Command command) {
            List<String> options =
                    command.words(Role.OPTION).stream().map(Bytes::keyword).toList();
            if (Set.copyOf(options).size() < options.size()) {
                keywords.add("REPEATED");
            }
            for (int i = 1; i < command.words().size(); i++) {
                kindOf(
                                command.words().get(i),
                                command.roles().get(i),
                                command.words().get(i - 1))
                        .ifPresent(keywords::add);
            }
        }
        return new StepPattern(step.name(), List.copyOf(keywords));
    }

    private static Optional<String> kindOf(Bytes word, Role role, Bytes before) {
        String text = word.chars();
        if (text.isEmpty()) {
            return Optional.of("EMPTY");
        } else if (role == Role.NUMBER && text.startsWith("-")) {
            return Optional.of("NEGATIVE");
        } else if (role == Role.NUMBER && text.equals("0") && (before.is("COUNT") || before.is("LIMIT"))) {
            return Optional.of("ZERO");
        } else if (role == Role.ID && text.matches("\\(?[1-9]\\d*")) {
            return Optional.of("INCOMPLETE");
        }
        return Optional.of("ODD").filter(odd -> role.isOddlySpelled(word));
    }

    public boolean isWithin(Footprint other) {
        return failing.stream()
                        .allMatch(step -> other.failing.filter(step::isWithin).isPresent())
                && earlier.stream().allMatch(step -> other.earlier.stream().anyMatch(step::isWithin))
                && sizes.isWithin(other.sizes)
                && protocol.compareTo(other.protocol) <= 0;
    }

    /** Whether it takes input that programs seldom send. */
    public boolean isUnusual() {
        return sizes.classes().stream().anyMatch(size -> size.endsWith("^32"))
                || Stream.concat(failing.stream(), earlier.stream())
                        .flatMap(step -> step.keywords().stream())
                        .anyMatch(UNUSUAL::contains);
    }

    /** All of it, in an order that is the same in every run. */
    public List<String> words() {
        return Stream.of(
                        failing.stream(),
                        earlier.stream().map(StepPattern::toString).sorted(),
                        sizes.classes().stream(),
                        Stream.of(protocol))
                .flatMap(parts -> parts.map(Object::toString))
                .toList();
    }
}
