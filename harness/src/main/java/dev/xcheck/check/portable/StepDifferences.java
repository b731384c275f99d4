package dev.xcheck.check.portable;

import dev.xcheck.check.DataEffect;
import dev.xcheck.check.LocatedDifference;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How the server differs from the model in one step.
 *
 * @param inState what the step has stored wrongly, and then what the server derives wrongly from its own state
 * @param named the keys that the step may change; empty for all
 */
record StepDifferences(List<LocatedDifference> inReply, List<LocatedDifference> inState, Set<Bytes> named) {

    record Harm(LocatedDifference located, DataEffect effect) {}

    /** The worst that the dumps show to have happened to the data. A wrong type comes first, as all else follows. */
    Optional<Harm> harm() {
        return inState.stream()
                .flatMap(located -> DataEffects.inDump(located)
                        .map(effect -> new Harm(located, isNamed(located) ? effect : DataEffect.CHANGES_OTHER_KEY))
                        .stream())
                .min(Comparator.comparing((Harm harm) -> !isNamed(harm.located()))
                        .thenComparing(harm -> !harm.located().command().equals("TYPE"))
                        .thenComparing(Harm::effect))
                .or(() -> inState.stream()
                        .filter(located -> !isNamed(located) && PortableComparison.isStored(located))
                        .findFirst()
                        .map(located -> new Harm(located, DataEffect.CHANGES_OTHER_KEY)));
    }

    private boolean isNamed(LocatedDifference located) {
        return named.isEmpty() || named.contains(located.key());
    }

    /** The difference in whether the step ran at all, if there is one. */
    Optional<LocatedDifference> inOutcome() {
        return inReply.stream()
                .filter(located -> located.difference().path().equals(ReplyPath.WHOLE)
                        && !located.difference().isOfShape())
                .filter(located -> located.difference().expected() instanceof Reply.Failure
                                != located.difference().actual() instanceof Reply.Failure
                        || (located.command().equals("EXEC")
                                && !located.difference().isOfRefusal()))
                .findFirst();
    }

    List<LocatedDifference> all() {
        return Stream.concat(inReply.stream(), inState.stream()).toList();
    }
}
