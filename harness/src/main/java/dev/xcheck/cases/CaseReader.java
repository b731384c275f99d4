package dev.xcheck.cases;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.RequiredSteps;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.text.EnumNames;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads the text of a case: headers, an empty line, then steps with the replies that they expect. */
public final class CaseReader {
    static final String FORMAT_HEADER = "xcheck-case";
    static final String FORMAT = "1";

    /** How the first line of a reply starts. Anything else under a step is a step that lacks its prompt. */
    private static final Pattern REPLY = Pattern.compile("[\"(]|\\d+[)#]|(OK|QUEUED|stream|string|none)$");

    private final Map<Header, String> headers = new EnumMap<>(Header.class);
    private final Set<RoundTrip> finalChecks = EnumSet.noneOf(RoundTrip.class);
    private final List<Step> steps = new ArrayList<>();
    private final Map<Integer, List<String>> replies = new HashMap<>();
    private Settings settings = Settings.DEFAULT;
    private Protocol protocol = Protocol.RESP2;
    private boolean formatSeen;

    private CaseReader() {}

    /** Reads a file's bytes, or throws {@link BadInputException} with the line at fault. */
    public static Case read(String source, byte[] content) {
        try {
            return read(
                    source, UTF_8.newDecoder().decode(ByteBuffer.wrap(content)).toString());
        } catch (CharacterCodingException e) {
            throw new BadInputException(
                    source + ": not UTF-8 text. Save it as UTF-8, and spell other bytes as \"\\xff\"");
        }
    }

    public static Case read(String source, String text) {
        CaseReader reader = new CaseReader();
        List<String> lines = text.replaceFirst("^\uFEFF", "").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                reader.accept(lines.get(i));
            } catch (IllegalArgumentException | BadInputException e) {
                throw new BadInputException(source, i + 1, String.valueOf(e.getMessage()));
            }
        }
        return reader.finish(source, Math.max(1, lines.size()));
    }

    private void accept(String line) {
        String text = line.strip();
        if (text.isEmpty() || text.startsWith("#")) {
            return;
        }
        if (!formatSeen) {
            acceptFormat(text);
        } else if (text.startsWith(">")) {
            steps.addAll(Repeats.unrolled(List.of(StepText.parse(text.substring(1))), steps.size()));
        } else if (steps.isEmpty()) {
            acceptHeader(text);
        } else {
            acceptReply(line.stripTrailing());
        }
    }

    private void acceptFormat(String text) {
        String[] parts = text.split("\\s*:\\s*", 2);
        if (parts.length < 2 || !parts[0].equalsIgnoreCase(FORMAT_HEADER)) {
            throw new IllegalArgumentException("a case starts with the line '" + FORMAT_HEADER + ": " + FORMAT + "'");
        }
        if (!parts[1].equals(FORMAT)) {
            throw new IllegalArgumentException("this xcheck reads case format " + FORMAT + ", not '"
                    + Quoting.escape(parts[1]) + "'; a newer xcheck may");
        }
        formatSeen = true;
    }

    private void acceptHeader(String text) {
        String[] parts = text.split("\\s*:\\s*", 2);
        if (parts.length < 2 || !parts[0].matches("[A-Za-z-]+")) {
            throw new IllegalArgumentException("expected a header such as 'title: ...', or a step after '> '");
        }
        String name = parts[0].toLowerCase(Locale.ROOT);
        String value = parts[1];
        switch (name) {
            case "resp" -> protocol = protocol(value);
            case "compare" -> finalChecks.add(finalCheck(value));
            case "signature" ->
                headers.merge(
                        Header.SIGNATURE, Signature.parse(value).toString(), (first, next) -> first + "\n" + next);
            case "config" -> {
                String[] setting = value.split("\\s+", 2);
                settings = settings.with(setting[0], setting.length > 1 ? setting[1] : "");
            }
            default -> describe(header(name), value);
        }
    }

    private static Header header(String name) {
        try {
            return EnumNames.parse(Header.class, name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("the header " + e.getMessage() + ", resp, config, compare", e);
        }
    }

    private static Protocol protocol(String value) {
        if (!value.matches("[23]")) {
            throw new IllegalArgumentException("resp is 2 or 3");
        }
        return Protocol.valueOf("RESP" + value);
    }

    private static RoundTrip finalCheck(String value) {
        return Settings.FINAL_CHECKS.stream()
                .filter(roundTrip -> EnumNames.of(roundTrip).equalsIgnoreCase(value))
                .findFirst()
                .orElseThrow(() ->
                        new IllegalArgumentException("compare is replica, aof, rewrite, migrate or atomic-migrate"));
    }

    private void describe(Header header, String value) {
        if (headers.put(header, value) != null) {
            throw new IllegalArgumentException("the header '" + EnumNames.of(header) + "' is given twice");
        }
        if (value.isEmpty()) {
            return;
        }
        // Parsed here only so that a mistake is reported with its line.
        Object unused = switch (header) {
            case CHECK -> EnumNames.parse(CheckKind.class, value);
            case QUIRK -> EnumNames.parse(Quirk.class, value);
            case KNOWN -> ReleaseRanges.parse(value);
            case TRIGGER -> EnumNames.parse(Trigger.class, value);
            case FIELD -> ReplyPath.parse(value);
            case QUERY -> query(value);
            case NEEDS, AVOID -> RequiredSteps.parse(value);
            case ID -> matching(value, "[a-z0-9][a-z0-9-]{0,99}", "id takes lower-case letters, digits and -");
            case DATABASE -> matching(value, "\\d|1[0-5]", "database is a number from 0 to 15");
            case STEP -> matching(value, "[1-9]\\d{0,8}", "step is a number from 1");
            default -> value;
        };
    }

    private static List<Bytes> query(String value) {
        List<Bytes> words = Quoting.split(Bytes.of(value));
        boolean aboutCommand = words.size() > 2
                && words.get(0).is("COMMAND")
                && words.get(1).keyword().matches("INFO|GETKEYSANDFLAGS");
        boolean aboutMemory =
                words.size() > 2 && words.get(0).is("MEMORY") && words.get(1).is("USAGE");
        if (aboutCommand
                || aboutMemory
                || StepText.parse(value).name().matches("XINFO .*|XRANGE|XPENDING|TYPE|PEXPIRETIME")) {
            return words;
        }
        throw new IllegalArgumentException(
                "query is an XINFO command, XRANGE, XPENDING, TYPE, PEXPIRETIME, MEMORY USAGE or a question to COMMAND");
    }

    private static String matching(String value, String form, String rule) {
        if (!value.matches(form)) {
            throw new IllegalArgumentException(rule);
        }
        return value;
    }

    private void acceptReply(String line) {
        if (!REPLY.matcher(line.strip()).lookingAt()) {
            throw new IllegalArgumentException(
                    "neither a step, which starts with '> ', nor a reply as redis-cli prints it, such as (integer) 1");
        }
        replies.computeIfAbsent(steps.size() - 1, step -> new ArrayList<>()).add(line);
    }

    private Case finish(String source, int lastLine) {
        if (steps.isEmpty()) {
            throw new BadInputException(
                    source, lastLine, "the case has no steps; each is a line that starts with '> '");
        }
        Script script = new Script(settings.withFinalChecks(finalChecks), protocol, steps);
        Case read = new Case(source, headers, script, replies);
        if (read.step().orElse(0) >= steps.size()) {
            throw new BadInputException(
                    source, lastLine, "the header 'step' names a step past this last one; is the file cut short?");
        }
        read.check().flatMap(check -> impliedBy(check, script)).ifPresent(finalChecks::add);
        return read.withScript(script.withSettings(settings.withFinalChecks(finalChecks)));
    }

    /** The final check that the header {@code check} stands for, unless the script makes such a copy in another way. */
    static Optional<RoundTrip> impliedBy(CheckKind check, Script script) {
        return check.roundTrip()
                .filter(plainest -> check.isFinal()
                        && Arrays.stream(RoundTrip.values())
                                .noneMatch(other ->
                                        other != plainest && CheckKind.of(other) == check && script.has(other)));
    }
}
