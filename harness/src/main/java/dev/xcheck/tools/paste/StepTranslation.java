package dev.xcheck.tools.paste;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import dev.xcheck.tools.history.Source;
import dev.xcheck.tools.history.SourcedStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Turns commands into steps that do the same to the streams. Unless a command takes keys from one database to
 * another, the steps keep to one, which any server can lend, and the keys of the others get a prefix.
 */
final class StepTranslation {

    private static final Set<String> STEPS = Stream.concat(
                    CommandSpecs.names().stream().map(name -> name.split(" ", 2)[0]),
                    Stream.of("DEBUG", "!RESTART", "!KILL", "!FAILOVER", "!REPLICA", "!RESTORE", "!WAIT", "!REPEAT"))
            .collect(toSet());
    private static final Set<String> OTHERS = Set.of("HELLO", "CLUSTER");

    private static final Pattern LUA = Pattern.compile("(EVAL|EVALSHA|FCALL)(_RO)?");

    private final ReaderNotes notes;
    private final List<SourcedStep> steps = new ArrayList<>();
    private final NonStreamWrites otherWrites = new NonStreamWrites();
    private final int mainDatabase;
    private final boolean severalDatabases;
    private final boolean spellsClients;
    private final boolean joinsDatabases;
    private int selected;

    /** The keys that steps have named in each database since it was last flushed. */
    private final Map<Integer, Set<Bytes>> named = new HashMap<>();

    private StepTranslation(List<ParsedCommand> commands, ReaderNotes notes) {
        this.notes = notes;
        mainDatabase = commands.isEmpty() ? 0 : commands.get(0).database();
        joinsDatabases = commands.stream()
                .map(command -> new Step.Command(0, CommandRecognizer.withoutClient(command.words())))
                .anyMatch(step -> step.usesDatabases() && !step.name().equals("FLUSHDB"));
        severalDatabases = !joinsDatabases && commands.stream().anyMatch(command -> command.database() != mainDatabase);
        spellsClients = commands.stream()
                .anyMatch(command -> command.words().get(0).chars().startsWith("@"));
    }

    /** Whether a line that starts with this word can be a command that matters. */
    static boolean knows(String name) {
        return STEPS.contains(name)
                || OTHERS.contains(name)
                || LUA.matcher(name).matches()
                || NonStreamWrites.knows(name);
    }

    static boolean mayMatter(List<Bytes> words) {
        return !words.isEmpty()
                && knows(CommandRecognizer.withoutClient(words).get(0).keyword());
    }

    static List<SourcedStep> of(List<ParsedCommand> commands, ReaderNotes notes) {
        StepTranslation translation = new StepTranslation(commands, notes);
        for (ParsedCommand command : commands) {
            if (command.isStreamCommand()) {
                command.keys().forEach(key -> translation.otherWrites.watch(translation.qualified(key, command)));
            }
        }
        commands.forEach(translation::translate);
        return translation.steps;
    }

    private void translate(ParsedCommand command) {
        List<Bytes> words = command.words();
        String name = words.get(0).keyword();
        if (joinsDatabases && command.database() != selected) {
            selected = command.database();
            steps.add(new SourcedStep(
                    Step.Command.of("SELECT", selected),
                    Source.at(command.line(), command.source().log())));
        }
        if (name.equals("FLUSHDB") && joinsDatabases) {
            add(Step.Command.of("FLUSHDB"), command);
        } else if (name.equals("FLUSHDB") && severalDatabases) {
            Set<Bytes> keys = named.remove(command.database());
            if (keys != null && !keys.isEmpty()) {
                add(Step.Command.of("DEL", new TreeSet<>(keys)), command);
            }
        } else if (LUA.matcher(name).matches()
                && command.source().log() != null
                && !command.source().log().connection().isEmpty()) { // MONITOR lists the script's own commands too.
            notes.add(Reason.UNCHECKED, command.line(), name);
        } else if (name.equals("CLIENT") && !spellsClients) {
            notes.add(Reason.CONNECTION, command.line(), name);
        } else {
            List<Step> found = CommandSynonyms.of(words).stream()
                    .flatMap(synonym -> parse(synonym).stream())
                    .toList();
            Repeats.unrolled(found, steps.size()).forEach(step -> add(inDatabase(step, command), command));
            if (found.isEmpty()) {
                translateOther(command);
            }
        }
    }

    private void translateOther(ParsedCommand command) {
        List<Bytes> words = CommandRecognizer.withoutClient(command.words());
        String name = words.get(0).keyword();
        switch (otherWrites.effect(words, word -> qualified(word, command))) {
            case UNRELATED ->
                notes.add(
                        LUA.matcher(name).matches()
                                ? Reason.SCRIPT
                                : command.isStreamCommand() ? Reason.CHANGING : Reason.UNCHECKED,
                        command.line(),
                        name);
            case UNKNOWN -> notes.add(Reason.CHANGING, command.line(), name);
            case REPLACES -> {
                notes.add(Reason.STAND_IN, command.line(), name);
                add(inDatabase(Step.Command.of("SET", words.get(1), "v"), command), command);
            }
        }
    }

    private static Optional<Step> parse(List<Bytes> words) {
        try {
            return Optional.of(StepText.parse(words));
        } catch (IllegalArgumentException noStep) {
            return Optional.empty();
        }
    }

    private void add(Step step, ParsedCommand source) {
        steps.add(new SourcedStep(step, source.source()));
        otherWrites.follow(step);
        selected = step instanceof Step.Takeover ? 0 : selected;
    }

    private Step inDatabase(Step step, ParsedCommand source) {
        if (!severalDatabases || !(step instanceof Step.Command command)) {
            return step;
        }
        Step.Command moved = command.withWords(CommandSpecs.mapKeys(command.words(), key -> qualified(key, source)));
        named.computeIfAbsent(source.database(), unused -> new HashSet<>()).addAll(moved.words(Role.KEY));
        return moved;
    }

    private Bytes qualified(Bytes key, ParsedCommand source) {
        return !severalDatabases || source.database() == mainDatabase
                ? key
                : new Bytes("db" + source.database() + "/" + key.chars());
    }
}
