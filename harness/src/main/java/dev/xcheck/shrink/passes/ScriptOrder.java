package dev.xcheck.shrink.passes;

import dev.xcheck.model.call.Lua;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/**
 * The one total order on scripts, simplest first: fewer steps, final checks and options; plainer commands; fewer words,
 * and fewer odd ones; fewer settings; then step by step and word by word.
 */
public final class ScriptOrder implements Comparator<Script> {
    public static final ScriptOrder SIMPLEST_FIRST = new ScriptOrder();

    private static final List<String> FAVOURITES = List.of(
            "XADD", "XGROUP CREATE", "XGROUP CREATECONSUMER", "XGROUP SETID", "XREADGROUP", "XACK", "XDEL", "XCLAIM");

    /** Of two steps with the same effect, a minimum keeps the one named first. The rest follow in the table's order. */
    private static final List<String> PLAINEST = Stream.concat(FAVOURITES.stream(), CommandSpecs.names().stream())
            .distinct()
            .toList();

    private static final List<Class<? extends Step>> OTHER_STEPS = List.of(
            Step.Reload.class,
            Step.Restore.class,
            Step.Restart.class,
            Step.Kill.class,
            Step.Failover.class,
            Step.JoinReplica.class,
            Step.Wait.class);

    private static final Comparator<Step> STEPS = Comparator.comparingInt(ScriptOrder::rank)
            .thenComparingInt(step -> step instanceof Step.Command command ? command.client() : 0)
            .thenComparingInt(step -> step instanceof Step.Wait wait ? wait.millis() : 0)
            .thenComparing(CommandWord::all, inTurn(CanonicalWords.ORDER));

    private static final Comparator<String> BY_LENGTH =
            Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

    /** Names in reverse, so that a limit on a node's entries is simpler than one on its bytes. */
    private static final Comparator<Map.Entry<String, String>> SETTINGS =
            Map.Entry.<String, String>comparingByKey().reversed().thenComparing(Map.Entry.comparingByValue(BY_LENGTH));

    private static final Comparator<Script> SCRIPTS = Comparator.<Script>comparingInt(
                    script -> script.steps().stream().mapToInt(Step::times).sum())
            .thenComparingInt(script -> script.settings().finalChecks().size())
            .thenComparingLong(total(ScriptOrder::options))
            .thenComparingLong(total(ScriptOrder::rank))
            .thenComparingLong(total(step -> CommandWord.all(step).size()))
            .thenComparingLong(total(step ->
                    CommandWord.all(step).stream().filter(CanonicalWords::isOdd).count()))
            .thenComparingInt(script -> script.settings().config().size())
            .thenComparing(script -> List.copyOf(script.settings().config().entrySet()), inTurn(SETTINGS))
            .thenComparing(
                    script -> List.copyOf(script.settings().finalChecks()),
                    inTurn(Comparator.<RoundTrip>naturalOrder()))
            .thenComparing(Script::protocol)
            .thenComparing(Script::steps, inTurn(STEPS));

    private ScriptOrder() {}

    @Override
    public int compare(Script left, Script right) {
        return SCRIPTS.compare(left, right);
    }

    private static int rank(Step step) {
        if (step instanceof Step.Repeat repeat) {
            return rank(repeat.command());
        }
        if (step instanceof Step.Command command) {
            int rank = PLAINEST.indexOf(command.name());
            return rank < 0 ? PLAINEST.size() : rank;
        }
        return PLAINEST.size() + 1 + OTHER_STEPS.indexOf(step.getClass());
    }

    private static long options(Step step) {
        if (step instanceof Step.Repeat repeat) {
            return options(repeat.command());
        }
        return step instanceof Step.Command command
                ? Math.max(0, command.words(Role.OPTION).size() - command.spec().requiredKeywords())
                        + command.lua()
                                .map(lua -> 1 + List.of(Lua.values()).indexOf(lua))
                                .orElse(0)
                : 0;
    }

    private static ToLongFunction<Script> total(ToLongFunction<Step> measure) {
        return script -> script.steps().stream().mapToLong(measure).sum();
    }

    /** Orders lists by their first difference. */
    private static <T> Comparator<List<T>> inTurn(Comparator<T> items) {
        return (left, right) -> {
            for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
                int order = items.compare(left.get(i), right.get(i));
                if (order != 0) {
                    return order;
                }
            }
            return Integer.compare(left.size(), right.size());
        };
    }
}
