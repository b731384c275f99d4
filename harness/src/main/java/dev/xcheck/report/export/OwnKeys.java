package dev.xcheck.report.export;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Role;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Keeps an export to the keys of its script, each behind a prefix. */
record OwnKeys(Script script, String prefix) {
    /** The command that removes them all. */
    List<Bytes> deletion() {
        return prefixed(deleteAll());
    }

    Step withoutFlush(Step step) {
        return step instanceof Step.Command command && command.name().equals("FLUSHALL")
                ? command.withWords(deleteAll())
                : step;
    }

    Bytes prefixed(Bytes key) {
        return new Bytes(prefix + key.chars());
    }

    List<Bytes> prefixed(List<Bytes> words) {
        return mapKeys(words, this::prefixed);
    }

    static List<Bytes> withKey(List<Bytes> query, Bytes key) {
        return mapKeys(query, unused -> key);
    }

    private List<Bytes> deleteAll() {
        List<Bytes> words = new ArrayList<>(Bytes.list("DEL"));
        words.addAll(script.keys().isEmpty() ? Bytes.list(Plan.OWN_KEYS) : script.keys());
        return words;
    }

    private static List<Bytes> mapKeys(List<Bytes> words, UnaryOperator<Bytes> change) {
        List<Role> roles = Syntax.roles(words);
        return IntStream.range(0, words.size())
                .mapToObj(i -> roles.get(i) == Role.KEY ? change.apply(words.get(i)) : words.get(i))
                .toList();
    }
}
