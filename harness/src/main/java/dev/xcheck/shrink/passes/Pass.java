package dev.xcheck.shrink.passes;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A way to propose simpler scripts. It need not check that they are simpler, or even valid. */
public interface Pass {
    /** The candidates that change one step, the largest change first. */
    Stream<Script> at(ScriptDraft draft, int step);

    /** A pass over the script as a whole. */
    static Pass whole(Function<ScriptDraft, Stream<Script>> candidates) {
        return (draft, step) -> step == draft.last() ? candidates.apply(draft) : Stream.empty();
    }

    /** A pass that rewrites one command, and keeps only the versions that the model does not newly refuse. */
    static Pass rewriting(BiFunction<ScriptDraft, Integer, Stream<List<Bytes>>> versions) {
        return (draft, step) -> draft.words(step).isEmpty()
                ? Stream.empty()
                : versions.apply(draft, step)
                        .map(words -> draft.with(step, words))
                        .filter(script ->
                                draft.isRefused(step) || !draft.of(script).isRefused(step));
    }

    /** This pass, only for scripts of more steps than this. */
    default Pass beyond(int steps) {
        return (draft, step) -> draft.size() > steps ? at(draft, step) : Stream.empty();
    }

    /** This pass, skipped for scripts of more steps than this. */
    default Pass upTo(int steps) {
        return (draft, step) -> draft.size() <= steps ? at(draft, step) : Stream.empty();
    }
}
