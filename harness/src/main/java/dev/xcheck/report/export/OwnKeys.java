package dev.xcheck.report.export;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.List;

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
        return CommandSpecs.mapKeys(words, this::prefixed);
    }

    private List<Bytes> deleteAll() {
        List<Bytes> words = new ArrayList<>(Bytes.list("DEL"));
        words.addAll(script.keys().isEmpty() ? Bytes.list(ReproPlan.OWN_KEYS) : script.keys());
        return words;
    }
}
