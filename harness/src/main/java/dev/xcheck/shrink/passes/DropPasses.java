package dev.xcheck.shrink.passes;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes that leave out steps. */
final class DropPasses {
    /** Options such as MKSTREAM and FORCE, with which a command does without an earlier step. */
    private static final Set<String> SELF_SUFFICIENT = Set.of("MKSTREAM", "FORCE");

    private static final int FEWEST_KEPT = 16;
    private static final int FEW_KEYS = 4;

    private DropPasses() {}

    /** Keeps the keys that were named last, with ever more of the others. Among many keys, the first few often do. */
    static Stream<Script> otherKeys(ScriptDraft draft) {
        List<Bytes> keys = List.copyOf(draft.script().keys());
        if (keys.size() < 2) {
            return Stream.empty();
        }
        List<Bytes> latest = draft.script().steps().stream()
                .map(Step::keys)
                .filter(named -> !named.isEmpty() && named.size() <= FEW_KEYS)
                .reduce((earlier, later) -> later)
                .orElse(List.of());
        int half = keys.size() / 2;
        return Stream.concat(
                        IntStream.iterate(0, count -> count < half, count -> Math.max(FEW_KEYS, 4 * count))
                                .mapToObj(count -> keys.subList(0, count)),
                        Stream.of(keys.subList(0, half), keys.subList(half, keys.size())))
                .map(others -> keeping(
                        draft, Stream.concat(latest.stream(), others.stream()).collect(toSet())));
    }

    /** Drops the steps on other keys than these, and than those from which they were renamed or copied. */
    static Script keeping(ScriptDraft draft, Set<Bytes> wanted) {
        Set<Bytes> kept = new HashSet<>(wanted);
        for (int step = draft.last(); step >= 0; step--) {
            List<Bytes> keys = draft.step(step).keys();
            if (draft.name(step).matches("RENAME|COPY") && keys.size() == 2 && kept.contains(keys.get(1))) {
                kept.add(keys.get(0));
            }
        }
        Script left = draft.without(step -> {
            List<Bytes> keys = draft.step(step).keys();
            return !keys.isEmpty() && keys.stream().noneMatch(kept::contains);
        });
        return withoutEmptyTransactions(left.mapCommands(command ->
                command.name().equals("DEL") && command.keys().size() > FEW_KEYS
                        ? command.withWords(Bytes.list(
                                "DEL",
                                command.keys().stream().filter(kept::contains).toList()))
                        : command));
    }

    /** The last step stays, since it may be the one that fails. */
    private static Script withoutEmptyTransactions(Script script) {
        List<Step> steps = new ArrayList<>(script.steps());
        for (int end = steps.size() - 2; end > 0; end--) {
            if (steps.get(end) instanceof Step.Command exec
                    && exec.name().equals("EXEC")
                    && steps.get(end - 1).equals(exec.withWords(Bytes.list("MULTI")))) {
                steps.subList(--end, end + 2).clear();
            }
        }
        return script.withSteps(steps);
    }

    /**
     * Keeps the last steps, those of the rarest commands, and the earlier ones that name the same IDs as these do. Most
     * of a long log is traffic that has come and gone, and these candidates are short, so they cost little if they
     * fail.
     */
    static Stream<Script> toEnd(ScriptDraft draft) {
        Map<String, Long> counts =
                draft.script().steps().stream().collect(groupingBy(Step::name, Collectors.counting()));
        return IntStream.iterate(FEWEST_KEPT, kept -> kept < draft.size() / 4, kept -> 4 * kept)
                .mapToObj(kept -> {
                    IntPredicate isKept = step -> step >= draft.size() - kept
                            || counts.getOrDefault(draft.step(step).name(), 0L) <= kept;
                    Set<Bytes> named = IntStream.range(0, draft.size())
                            .filter(isKept)
                            .boxed()
                            .flatMap(step -> entries(draft, step))
                            .collect(toSet());
                    return draft.without(
                            step -> !isKept.test(step) && entries(draft, step).noneMatch(named::contains));
                });
    }

    /** The milliseconds of the IDs in a step, which an XADD may leave it to the server to number. */
    private static Stream<Bytes> entries(ScriptDraft draft, int step) {
        return draft.step(step) instanceof Step.Command command
                ? command.words(Role.ID).stream()
                        .map(id -> new Bytes(id.chars().split("-", 2)[0]))
                        .filter(millis -> millis.integer().orElse(0) > 0)
                : Stream.empty();
    }

    /** Drops at once every step that should have changed nothing. */
    static Stream<Script> idleSteps(ScriptDraft draft) {
        return Stream.of(draft.without(step -> step < draft.last() && isIdle(draft, step)));
    }

    private static boolean isIdle(ScriptDraft draft, int step) {
        if (draft.step(step) instanceof Step.Command command && command.is(CommandFlag.READ_ONLY)) {
            return !command.mayBlock();
        }
        return draft.isRefused(step) && !draft.name(step).equals("EXEC");
    }

    /** Leaves everything in the first database. A step that moves keys cannot go without the SELECT that follows them. */
    static Stream<Script> otherDatabases(ScriptDraft draft) {
        return Stream.of(
                draft.without(step -> draft.step(step) instanceof Step.Command command && command.usesDatabases()));
    }

    /** Drops runs of this length, laid end to end before the last step. */
    static Pass runs(int length) {
        return (draft, step) -> length < draft.size() && (draft.last() - step) % length == 1
                ? Stream.of(draft.without(Math.max(0, step + 1 - length), step + 1))
                : Stream.empty();
    }

    static Stream<Script> single(ScriptDraft draft, int step) {
        return Stream.of(draft.without(step, step + 1));
    }

    /** Drops a step with an earlier one, as when one undoes the other. */
    static Stream<Script> pairs(ScriptDraft draft, int step) {
        return draft.partners(step)
                .filter(earlier -> step < draft.last())
                .mapToObj(earlier -> draft.without(i -> i == earlier || i == step));
    }

    /** Drops a MULTI with the end of its transaction. */
    static Stream<Script> transaction(ScriptDraft draft, int step) {
        if (!(draft.step(step) instanceof Step.Command multi) || !multi.name().equals("MULTI")) {
            return Stream.empty();
        }
        TransactionTracker transactions = new TransactionTracker();
        for (int i = step; i < draft.size(); i++) {
            transactions.follow(draft.step(i));
            if (!transactions.isOpen(multi.client())) {
                int end = i;
                return Stream.of(draft.without(step, end + 1), draft.without(other -> other == step || other == end));
            }
        }
        return Stream.empty();
    }

    /** Gives this step the option that lets it do without an earlier one, and drops that. */
    static Stream<Script> makingUpWithOption(ScriptDraft draft, int step) {
        return CommandSpecs.of(draft.name(step)).options().stream()
                .filter(SELF_SUFFICIENT::contains)
                .map(option -> draft.of(draft.with(step, Bytes.list(draft.words(step), option))))
                .flatMap(extended -> draft.partners(step).mapToObj(earlier -> extended.without(earlier, earlier + 1)));
    }
}
