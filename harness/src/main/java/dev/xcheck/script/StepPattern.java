package dev.xcheck.script;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/**
 * A step without its names and numbers: {@code XTRIM ACKED MAXLEN ~}. A number from 2^59 shows as {@code HUGE}, an ID
 * of the last millisecond in XADD or XSETID as {@code LAST}, a key or an ID that a list holds twice as
 * {@code REPEATED}, a missing or a stray word as {@code MALFORMED}, and a call from a script as {@code EVAL}.
 */
public record StepPattern(String command, List<String> keywords) {
    private static final String ID_SYMBOLS = "($>*";
    private static final String REPEATED = "REPEATED";
    private static final String MALFORMED = "MALFORMED";
    private static final String LAST_MILLISECOND = Long.toUnsignedString(StreamId.MAX.ms()) + "-";
    private static final long LEAST_HUGE = 1L << 59;

    /** Steps that nearly every script needs, and that therefore say nothing about a cause. */
    private static final List<StepPattern> SET_UP = List.of(
            parse("XADD"),
            parse("XGROUP CREATE MKSTREAM $"),
            parse("XGROUP CREATECONSUMER"),
            parse("XREADGROUP GROUP STREAMS COUNT BLOCK >"),
            parse("XREAD STREAMS BLOCK $"),
            parse("XDEL"),
            parse("SET"),
            parse("MULTI"),
            parse("EXEC"));

    public static StepPattern of(Step step) {
        if (!(step instanceof Step.Command command)) {
            return new StepPattern(step.name(), List.of());
        }
        List<Bytes> words = command.words();
        List<Role> roles = command.roles();
        Set<String> keywords = new TreeSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).keyword();
            if (roles.get(i) == Role.OPTION || roles.get(i) == Role.SETTING) {
                keywords.add(word);
            } else if (roles.get(i) == Role.NUMBER && words.get(i).integer().orElse(0) >= LEAST_HUGE) {
                keywords.add("HUGE");
            } else if (roles.get(i) == Role.ID) {
                ID_SYMBOLS.chars().filter(c -> word.indexOf(c) >= 0).forEach(c -> keywords.add(Character.toString(c)));
                if (word.contains(LAST_MILLISECOND) && List.of("XADD", "XSETID").contains(command.name())) {
                    keywords.add("LAST");
                }
            }
        }
        if (command.isScripted()) {
            keywords.add("EVAL");
        }
        if (command.isMalformed()) {
            keywords.add(MALFORMED);
        }
        if (command.is(CommandFlag.ID_LIST)
                ? hasRepeats(command.words(Role.ID))
                : command.has("STREAMS") && hasRepeats(command.keys())) {
            keywords.add(REPEATED);
        }
        return new StepPattern(command.name(), List.copyOf(keywords));
    }

    /** An ID without its second half is that ID with a 0 there. */
    private static boolean hasRepeats(List<Bytes> words) {
        Set<String> seen = new HashSet<>();
        return !words.stream()
                .map(Bytes::chars)
                .allMatch(word -> seen.add(word.endsWith("-0") ? word.substring(0, word.length() - 2) : word));
    }

    /** Reads a pattern as {@link #toString} writes it, or throws {@link IllegalArgumentException}. */
    public static StepPattern parse(String text) {
        List<String> words = Arrays.asList(text.strip().toUpperCase(Locale.ROOT).split("\\s+", -1));
        for (int length = Math.min(2, words.size()); length > 0; length--) {
            String name = String.join(" ", words.subList(0, length));
            if (CommandSpecs.names().contains(name) || name.matches("![A-Z]+|DEBUG RELOAD")) {
                return new StepPattern(
                        name.startsWith("!") ? name.toLowerCase(Locale.ROOT) : name,
                        List.copyOf(new TreeSet<>(words.subList(length, words.size()))));
            }
        }
        throw new IllegalArgumentException("'" + text.strip() + "' does not start with a command");
    }

    public boolean repeats() {
        return keywords.contains(REPEATED);
    }

    public boolean isMalformed() {
        return keywords.contains(MALFORMED);
    }

    public boolean isSetUp() {
        return SET_UP.stream().anyMatch(this::isWithin);
    }

    /** Whether the other is the same command with at least these keywords. */
    public boolean isWithin(StepPattern other) {
        return command.equals(other.command) && other.keywords.containsAll(keywords);
    }

    @Override
    public String toString() {
        List<String> words = new ArrayList<>(keywords);
        words.add(0, command);
        return String.join(" ", words);
    }
}
