package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.StepText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Other spellings of steps. */
final class CommandSynonyms {
    private static final Pattern SECONDS = Pattern.compile("\\d{0,9}\\.?\\d{1,9}");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,8})([KMG])(B?)");

    private CommandSynonyms() {}

    /** The commands that do what this one does, as steps spell them. Mostly that is the command itself. */
    static List<List<Bytes>> of(List<Bytes> words) {
        List<Bytes> arguments = words.subList(1, words.size());
        String first = arguments.isEmpty() ? "" : arguments.get(0).keyword();
        return switch (words.get(0).keyword()) {
            case "EVAL" -> List.of(SingleCallScript.asStep(words).orElse(words));
            case "FLUSHALL", "FLUSHDB" -> List.of(Bytes.list("FLUSHALL"));
            case "CONFIG" -> first.equals("SET") ? settings(words) : List.of();
            case "DEBUG" -> List.of(first.equals("SLEEP") ? sleep(words) : words);
            default -> List.of(words);
        };
    }

    /** One command for each parameter, so that those which a script may not set take no others with them. */
    private static List<List<Bytes>> settings(List<Bytes> words) {
        List<List<Bytes>> commands = new ArrayList<>();
        for (int i = 2; i + 1 < words.size(); i += 2) {
            Bytes name = Bytes.of(words.get(i).chars().toLowerCase(Locale.ROOT));
            commands.add(List.of(words.get(0), words.get(1), name, inBytes(words.get(i + 1))));
        }
        return commands;
    }

    /** As in redis.conf, {@code 1k} is 1000 and {@code 1kb} is 1024. */
    private static Bytes inBytes(Bytes value) {
        Matcher size = SIZE.matcher(value.keyword());
        if (!size.matches()) {
            return value;
        }
        double unit = Math.pow(size.group(3).isEmpty() ? 1000 : 1024, "KMG".indexOf(size.group(2)) + 1);
        return Bytes.of(Long.parseLong(size.group(1)) * (long) unit);
    }

    private static List<Bytes> sleep(List<Bytes> words) {
        if (words.size() != 3 || !SECONDS.matcher(words.get(2).chars()).matches()) {
            return words;
        }
        long millis = Math.round(Double.parseDouble(words.get(2).chars()) * 1000);
        return List.of(Bytes.of("!wait"), Bytes.of(Math.min(millis, StepText.MAX_WAIT_MILLIS)));
    }
}
