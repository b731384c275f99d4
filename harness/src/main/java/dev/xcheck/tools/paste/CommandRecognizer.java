package dev.xcheck.tools.paste;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Distinguishes a command from a sentence, a fragment or a template that starts with a command's name. */
final class CommandRecognizer {
    private static final Pattern ID = Pattern.compile("[-+*$>]|\\(?\\d++(?:-(?:\\d++|\\*))?");
    private static final Pattern NUMBER = Pattern.compile("-?\\d++[A-Za-z]{0,2}|(?i)yes|no");
    private static final Pattern PLACEHOLDER =
            Pattern.compile("<[^<>]++>?|\\[[A-Za-z.][^]]*+]?|\\{\\w++}|\\$\\{?\\w++}?");
    private static final Bytes ELLIPSIS = Bytes.of("...");
    private static final Set<Role> FORMAL = EnumSet.of(Role.ID, Role.NUMBER, Role.ID_COUNT, Role.STRAY);

    /** As many words as the longest command needs after its name. */
    private static final List<Bytes> PADDING = Collections.nCopies(5, Bytes.EMPTY);

    private static final String STREAM_COMMAND = CommandSpecs.names().stream()
            .filter(name -> name.startsWith("X"))
            .map(name -> name.split(" ", 2)[0].substring(1))
            .distinct()
            .collect(joining("|", "(?<![\\w=-])(?i:x_?(?:", "))"));

    /** As client libraries spell it: {@code db.xadd(}, {@code StreamAdd(}, or its name in quotes before a comma. */
    private static final Pattern CALL = Pattern.compile("(?:" + STREAM_COMMAND
            + "\\w{0,30}+|\\bStream[A-Z]\\w{1,30}+)\\((?!\\))|[\"']" + STREAM_COMMAND + "[\"']\\s?,");

    private static final Pattern EMBEDDED = Pattern.compile(STREAM_COMMAND + "[\"']?\\s++\\S");

    private CommandRecognizer() {}

    /** Whether the text, outside inline code, has what looks like a program's call of a stream command. */
    static boolean callsStreamCommand(String text) {
        return !text.contains("`") && CALL.matcher(text).find();
    }

    /**
     * A stream command that runs to the end of the text. Outside code it must be whole; in code, a bare XLEN stands for
     * one that is not.
     */
    static Optional<List<Bytes>> embeddedIn(String text, boolean inCode) {
        Matcher name = EMBEDDED.matcher(text);
        if (!name.find() || (!inCode && text.contains("`"))) {
            return Optional.empty();
        }
        Optional<List<Bytes>> words = TypedLine.tryToRead(text.substring(name.start()))
                .map(TypedLine::words)
                .filter(CommandRecognizer::isWhole);
        return inCode ? words.or(() -> Optional.of(Bytes.list("XLEN"))) : words;
    }

    /** Whether nothing is missing, and each word can be what its place calls for. */
    static boolean isWhole(List<Bytes> spelled) {
        List<Bytes> words = withoutClient(spelled);
        if (words.isEmpty()) {
            return false;
        }
        String name = CommandSpecs.name(words);
        if (!CommandSpecs.names().contains(name) || CommandSpecs.of(name).is(CommandFlag.UNMODELLED_OPTIONS)) {
            return name.equals("FLUSHALL") || name.equals("FLUSHDB") || name.startsWith("!") || words.size() > 1;
        }
        List<Role> roles = CommandSpecs.roles(words);
        for (int i = 0; i < words.size(); i++) {
            if (!fits(words.get(i), roles.get(i))) {
                return false;
            }
        }
        boolean halfRange = name.endsWith("RANGE") && Collections.frequency(roles, Role.ID) < 2;
        return !halfRange && roles.get(roles.size() - 1) != Role.FIELD && roles.containsAll(needed(words, name));
    }

    private static boolean fits(Bytes word, Role role) {
        return switch (role) {
            case ID -> ID.matcher(word.chars()).matches();
            case NUMBER, ID_COUNT -> NUMBER.matcher(word.chars()).matches();
            case STRAY -> false;
            default -> true;
        };
    }

    /** The roles of the arguments that the command still lacks. */
    private static Set<Role> needed(List<Bytes> words, String name) {
        List<Bytes> padded = new ArrayList<>(words);
        padded.addAll(PADDING);
        Set<Role> needed = EnumSet.copyOf(CommandSpecs.roles(padded));
        needed.remove(Role.STRAY);
        if (name.equals("XPENDING")) {
            needed.retainAll(Set.of(Role.KEY, Role.GROUP));
        } else if (name.startsWith("XREAD") || name.equals("XTRIM")) {
            needed.addAll(Set.of(Role.KEY, Role.OPTION));
        }
        return needed;
    }

    /** Whether an ID or a number is left for the reader to fill in, or words are left out. A name may be anything. */
    static boolean hasPlaceholder(List<Bytes> spelled) {
        List<Bytes> words = withoutClient(spelled);
        List<Role> roles = CommandSpecs.roles(words);
        boolean streamCommand = isStreamCommand(words);
        for (int i = 1; streamCommand && i < words.size(); i++) {
            Bytes word = words.get(i);
            if (word.equals(ELLIPSIS)
                    ? roles.get(i) != Role.VALUE
                    : FORMAL.contains(roles.get(i))
                            && PLACEHOLDER.matcher(word.chars()).matches()) {
                return true;
            }
        }
        return false;
    }

    static boolean isStreamCommand(List<Bytes> spelled) {
        return withoutClient(spelled).get(0).keyword().startsWith("X");
    }

    /** The words after the {@code @N} that names a client. */
    static List<Bytes> withoutClient(List<Bytes> words) {
        return words.size() > 1 && words.get(0).chars().startsWith("@") ? words.subList(1, words.size()) : words;
    }
}
