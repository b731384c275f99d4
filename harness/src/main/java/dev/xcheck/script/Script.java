package dev.xcheck.script;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.state.Databases;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Steps to run on an empty server, and the settings and protocol to run them with. */
public record Script(Settings settings, Protocol protocol, List<Step> steps) {
    private static final int TICK_MILLIS = 2;
    private static final int LONG_WAIT_MILLIS = 250;

    public Script {
        steps = List.copyOf(steps);
    }

    /** A script with default settings in RESP2, from steps spelled as in a case: {@code "XADD s 1-0 f v"}. */
    public static Script of(String... steps) {
        return new Script(
                Settings.DEFAULT,
                Protocol.RESP2,
                Repeats.unrolled(Arrays.stream(steps).map(StepText::parse).toList()));
    }

    public Script withSettings(Settings changed) {
        return new Script(changed, protocol, steps);
    }

    public Script withProtocol(Protocol changed) {
        return new Script(settings, changed, steps);
    }

    public Script withSteps(List<? extends Step> changed) {
        return new Script(settings, protocol, List.copyOf(changed));
    }

    /** Whether the server saves, sends or loads its data, in a step or after the last. */
    public boolean hasRoundTrip() {
        return !settings.finalChecks().isEmpty()
                || steps.stream().anyMatch(step -> !(step instanceof Step.Command || step instanceof Step.Wait));
    }

    /**
     * Whether it has a second client or a read that may block, lets a key expire, uses databases, or does something
     * else inside a transaction.
     */
    public boolean needsOwnConnections() {
        TransactionTracker transactions = new TransactionTracker();
        for (Step step : steps) {
            boolean queued = transactions.anyOpen();
            if (step instanceof Step.Command command
                    ? command.client() != 0
                            || command.is(CommandFlag.OTHER_CLIENT)
                            || command.setsNearDeadline()
                            || command.usesDatabases()
                            || (!queued && command.mayBlock())
                    : queued) {
                return true;
            }
            transactions.follow(step);
        }
        return false;
    }

    /** Whether it copies its data in this way, in a step or after the last. */
    public boolean has(RoundTrip roundTrip) {
        return settings.finalChecks().contains(roundTrip)
                || steps.stream().anyMatch(step -> step.roundTrip().equals(Optional.of(roundTrip)));
    }

    public boolean needsCluster() {
        return settings.finalChecks().stream().anyMatch(RoundTrip::isMigration);
    }

    public boolean hasTakeover() {
        return steps.stream().anyMatch(Step.Takeover.class::isInstance);
    }

    public boolean usesDatabases() {
        return commands().anyMatch(Step.Command::usesDatabases);
    }

    /** The first database, and the others that it names. */
    public SortedSet<Integer> databases() {
        SortedSet<Integer> numbers = new TreeSet<>(Set.of(0));
        commands()
                .filter(Step.Command::usesDatabases)
                .flatMap(command -> command.words(Role.NUMBER).stream())
                .flatMapToLong(word -> word.integer().stream())
                .filter(number -> number > 0 && number < Databases.COUNT)
                .forEach(number -> numbers.add((int) number));
        return numbers;
    }

    public boolean callsFunctions() {
        return commands()
                .anyMatch(command -> command.lua().filter(Lua::isFunction).isPresent());
    }

    public boolean letsKeysExpire() {
        return commands().anyMatch(Step.Command::setsNearDeadline);
    }

    /** Whether a server's timer may serve a blocked reader while the script runs. */
    public boolean letsRecordsIdle() {
        return steps.stream().anyMatch(Step.Wait.class::isInstance)
                && commands().anyMatch(command -> command.mayBlock() && command.has("CLAIM"));
    }

    /** Whether its waits take far longer than a usual script, or than the start of a server. */
    public boolean waitsLong() {
        return waitMillis() >= LONG_WAIT_MILLIS;
    }

    /** How long it waits in all, less the waits that only let the clock tick. */
    public long waitMillis() {
        return steps.stream()
                .mapToLong(step -> step instanceof Step.Wait wait && wait.millis() > TICK_MILLIS ? wait.millis() : 0)
                .sum();
    }

    public boolean setsDeadlines() {
        return commands().anyMatch(command -> command.is(CommandFlag.SETS_DEADLINE));
    }

    /** The steps that are commands. */
    public Stream<Step.Command> commands() {
        return steps.stream().filter(Step.Command.class::isInstance).map(Step.Command.class::cast);
    }

    /** Every key that a step names, in order of first use. */
    public Set<Bytes> keys() {
        Set<Bytes> keys = new LinkedHashSet<>();
        for (Step step : steps) {
            keys.addAll(step.keys());
        }
        return keys;
    }

    /** The command that deletes all its keys. */
    public List<Bytes> deletion() {
        return Bytes.list("DEL", keys().isEmpty() ? List.of("xcheck-unused") : keys());
    }

    /** The same script, with its {@link #deletion} in place of each FLUSHALL. In one database the two are alike. */
    public Script withoutFlush() {
        List<Bytes> delete = deletion();
        return mapCommands(command -> command.name().equals("FLUSHALL") ? command.withWords(delete) : command);
    }

    /** The script with each command changed. */
    public Script mapCommands(UnaryOperator<Step.Command> change) {
        return withSteps(steps.stream()
                .map(step -> step instanceof Step.Repeat repeat
                        ? new Step.Repeat(repeat.times(), change.apply(repeat.command()))
                        : step instanceof Step.Command command ? change.apply(command) : step)
                .toList());
    }

    /** The script cut to its first steps. */
    public Script first(int count) {
        return withSteps(steps.subList(0, count));
    }

    /** The commands that stand for the protocol, the settings and the functions. */
    public List<String> setUp() {
        List<String> commands = new ArrayList<>(protocol == Protocol.RESP3 ? List.of("HELLO 3") : List.of());
        settings.config().forEach((name, value) -> commands.add("CONFIG SET " + name + " " + value));
        if (callsFunctions()) {
            commands.add(Quoting.join(Lua.LOAD));
        }
        return commands;
    }

    /** The steps, spelled as in a case. */
    public List<String> lines() {
        return steps.stream().map(StepText::format).toList();
    }

    /** The same with a {@code !repeat} for each long run, under the index of each line's first step. */
    public NavigableMap<Integer, String> foldedLines() {
        NavigableMap<Integer, String> lines = new TreeMap<>();
        Repeats.folded(steps).forEach((index, step) -> lines.put(index, StepText.format(step)));
        return lines;
    }

    @Override
    public String toString() {
        return protocol + " " + settings.config() + " " + settings.finalChecks() + "\n"
                + String.join("\n", foldedLines().values());
    }

    /** Every word of its commands, in upper case. */
    public Stream<String> keywords() {
        return commands().flatMap(command -> command.words().stream()).map(Bytes::keyword);
    }
}
