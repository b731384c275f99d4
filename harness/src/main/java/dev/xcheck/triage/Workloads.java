package dev.xcheck.triage;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.cases.Case;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.oracle.Failure;
import dev.xcheck.result.Finding.Origin;
import dev.xcheck.result.Finding.Provenance;
import dev.xcheck.result.RunListener;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The users' own scripts among the cases that a run replays. A finding says where they show it, and keeps to their
 * commands.
 */
public record Workloads(List<Case> cases, RunListener listener) {
    public static final Workloads NONE = new Workloads(List.of(), RunListener.SILENT);

    /** What any short script may need to set a stream up. */
    private static final Set<String> SET_UP = Set.of("XADD", "XGROUP CREATE", "MKSTREAM");

    private Optional<Case> of(Origin origin, long index) {
        return Optional.of(index)
                .filter(any -> origin == Origin.STORED && index < cases.size())
                .map(any -> cases.get((int) index))
                .filter(Case::isWorkload);
    }

    /** Empty if steps were left out of the script, which has moved the others. */
    Optional<String> placeOf(Origin origin, long index, Failure failure) {
        return of(origin, index)
                .filter(own ->
                        own.script().steps().size() == failure.script().steps().size())
                .map(own -> failure.check().isFinal()
                        ? "the end of " + own.source()
                        : own.placeOf(failure.mismatch().step()));
    }

    /** Tells the scripts with a command or an option that the user's script does not have. */
    Optional<Predicate<Script>> strangers(Provenance from) {
        return of(from.origin(), from.index())
                .map(own ->
                        Stream.concat(SET_UP.stream(), vocabulary(own.script())).collect(toSet()))
                .map(known -> script -> !vocabulary(script).allMatch(known::contains));
    }

    private static Stream<String> vocabulary(Script script) {
        return script.commands()
                .flatMap(command -> Stream.concat(
                        Stream.of(command.name()),
                        command.words(Role.OPTION).stream().map(Bytes::keyword)));
    }

    void shrunkTo(Script script) {
        listener.working("shrinking, at " + TextFormat.count(script.steps().size(), "step"));
    }
}
