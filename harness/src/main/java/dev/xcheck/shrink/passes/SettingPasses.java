package dev.xcheck.shrink.passes;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Passes over what surrounds the commands: settings, final checks, the protocol, clients, waits and reloads. */
final class SettingPasses {
    private static final int SMALL_NODE = 3;
    private static final int FIRST_CLIENTS = 3;

    private SettingPasses() {}

    static Stream<Script> drop(ScriptDraft draft) {
        Script script = draft.script();
        Settings settings = script.settings();
        Stream<Settings> fewerFinalChecks = Stream.concat(
                        Stream.of(Set.<RoundTrip>of()),
                        settings.finalChecks().stream().map(Set::of))
                .map(settings::withFinalChecks);
        Stream<Settings> fewerParameters = settings.config().keySet().stream().map(settings::without);
        return Stream.of(
                        Stream.of(new Script(Settings.DEFAULT, Protocol.RESP2, script.steps())),
                        fewerFinalChecks.map(script::withSettings),
                        fewerParameters.map(script::withSettings),
                        Stream.of(
                                script.withProtocol(Protocol.RESP2),
                                script.mapCommands(command -> command.unscripted())))
                .flatMap(Function.identity());
    }

    /** Lowers each node limit. */
    static Stream<Script> lower(ScriptDraft draft) {
        Settings settings = draft.script().settings();
        return Stream.of(Settings.NODE_ENTRIES, Settings.NODE_BYTES)
                .filter(settings.config()::containsKey)
                .flatMap(name -> ValuePasses.below(
                                Long.parseLong(settings.config().getOrDefault(name, "0")))
                        .mapToObj(value -> settings.with(name, Long.toString(value))))
                .map(draft.script()::withSettings);
    }

    /**
     * Opens nodes by a small limit on entries, where the script did so by bytes. The XADDs that only filled a node may
     * go with it.
     */
    static Stream<Script> smallNodes(ScriptDraft draft) {
        return Stream.of(draft.without(draft::isAmidAdds), draft.script())
                .filter(script -> draft.meets(Mark.NODE_OPENED_BY_BYTES))
                .map(ValuePasses::withPlainEntries)
                .flatMap(
                        plain -> IntStream.rangeClosed(1, SMALL_NODE).mapToObj(entries -> withNodesOf(entries, plain)));
    }

    static boolean fillsNode(ScriptDraft draft) {
        return draft.meets(Mark.NODE_OPENED_BY_BYTES) || draft.meets(Mark.NODE_OPENED_BY_ENTRIES);
    }

    static Script withNodesOf(long entries, Script script) {
        return script.withSettings(
                script.settings().without(Settings.NODE_BYTES).with(Settings.NODE_ENTRIES, Long.toString(entries)));
    }

    /** Turns a CONFIG SET into a setting. */
    static Stream<Script> configStep(ScriptDraft draft, int step) {
        List<Bytes> words = draft.words(step);
        if (!draft.name(step).equals("CONFIG SET")) {
            return Stream.empty();
        }
        Settings settings = draft.script().settings();
        for (int i = 2; i + 1 < words.size(); i += 2) {
            settings = settings.with(lowerCase(words.get(i)), lowerCase(words.get(i + 1)));
        }
        return Stream.of(draft.without(step, step + 1).withSettings(settings));
    }

    static String lowerCase(Bytes word) {
        return word.chars().toLowerCase(Locale.ROOT);
    }

    /** Takes a command out of its script or function, or else puts it in the plainest. */
    static Stream<Script> unscripted(ScriptDraft draft, int step) {
        return draft.step(step) instanceof Step.Command command
                ? Stream.concat(
                                Stream.of(command.unscripted()),
                                command.lua().stream()
                                        .flatMap(lua -> Stream.of(Lua.EVAL, Lua.EVAL_RESP3, Lua.FUNCTION)
                                                .map(command::inside)))
                        .map(plainer -> draft.with(step, plainer))
                : Stream.empty();
    }

    /**
     * Shortens a wait, puts a reload in place of another copy, or ends with the check of the copy that a step goes on
     * in.
     */
    static Stream<Script> serverStep(ScriptDraft draft, int step) {
        if (draft.step(step) instanceof Step.Wait wait) {
            return IntStream.of(1, wait.millis() / 2).mapToObj(millis -> draft.with(step, new Step.Wait(millis)));
        }
        if (draft.step(step) instanceof Step.Failover || draft.step(step) instanceof Step.Kill) {
            RoundTrip finalCheck = draft.step(step) instanceof Step.Kill ? RoundTrip.AOF : RoundTrip.REPLICA;
            return Stream.of(
                    draft.script()
                            .first(step)
                            .withSettings(draft.script().settings().withFinalChecks(Set.of(finalCheck))),
                    draft.with(step, new Step.Reload()));
        }
        return draft.words(step).isEmpty() ? Stream.of(draft.with(step, new Step.Reload())) : Stream.empty();
    }

    /** Lets one client send everything; or numbers the clients by first use; or merges two. */
    static Stream<Script> clients(ScriptDraft draft) {
        List<Integer> clients = draft.script().steps().stream()
                .flatMap(step -> ScriptEdits.commandOf(step).stream())
                .map(Step.Command::client)
                .distinct()
                .toList();
        Stream<UnaryOperator<Integer>> merges = clients.stream()
                .flatMap(from -> IntStream.range(0, Math.min(from, FIRST_CLIENTS))
                        .mapToObj(to -> client -> client.equals(from) ? to : client));
        return Stream.concat(Stream.<UnaryOperator<Integer>>of(client -> 0, clients::indexOf), merges)
                .map(numbering -> draft.script().mapCommands(command -> renumber(command, numbering)));
    }

    private static Step.Command renumber(Step.Command command, UnaryOperator<Integer> numbering) {
        List<Bytes> words = CommandWord.all(command).stream()
                .map(word -> {
                    long client = word.isClient() ? word.text().integer().orElse(-1) : -1;
                    int renumbered = client >= 0 && client <= StepText.MAX_CLIENT ? numbering.apply((int) client) : -1;
                    return renumbered < 0 ? word.text() : Bytes.of(renumbered);
                })
                .toList();
        return new Step.Command(numbering.apply(command.client()), words, command.lua());
    }
}
