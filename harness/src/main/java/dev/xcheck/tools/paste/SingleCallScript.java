package dev.xcheck.tools.paste;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads an EVAL whose script is one call, such as {@code return redis.call('XLEN', KEYS[1])}. No pasted Lua is ever
 * run.
 */
final class SingleCallScript {
    private static final Pattern CALL =
            Pattern.compile("\\s*return\\s+(?:redis|server)\\.p?call\\((.*)\\)\\s*;?\\s*", Pattern.DOTALL);
    private static final Pattern ARGUMENT = Pattern.compile(
            "\\G\\s*(?:'([^'\\\\]*)'|\"([^\"\\\\]*)\"|(-?\\d{1,14})|(KEYS|ARGV)\\[([1-9]\\d{0,5})])\\s*(?:,|$)");

    private SingleCallScript() {}

    /** The same call as a step spells it; empty if the script does anything else. */
    static Optional<List<Bytes>> asStep(List<Bytes> eval) {
        Matcher call = CALL.matcher(eval.size() > 2 ? eval.get(1).chars() : "");
        long keys = call.matches() ? eval.get(2).integer().orElse(-1) : -1;
        if (keys < 0 || keys > eval.size() - 3) {
            return Optional.empty();
        }
        Map<String, List<Bytes>> tables =
                Map.of("KEYS", eval.subList(3, 3 + (int) keys), "ARGV", eval.subList(3 + (int) keys, eval.size()));
        List<Bytes> words = new ArrayList<>();
        int end = 0;
        for (Matcher argument = ARGUMENT.matcher(call.group(1)); argument.find(); end = argument.end()) {
            Optional<Bytes> word = argument.group(4) == null
                    ? IntStream.rangeClosed(1, 3)
                            .mapToObj(argument::group)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .map(Bytes::new)
                    : requireNonNull(tables.get(argument.group(4))).stream()
                            .skip(Integer.parseInt(argument.group(5)) - 1L)
                            .findFirst();
            if (word.isEmpty()) {
                return Optional.empty();
            }
            words.add(word.get());
        }
        return words.isEmpty() || end < call.group(1).length()
                ? Optional.empty()
                : Optional.of(new Step.Command(0, words).inside(Lua.EVAL).sent());
    }
}
