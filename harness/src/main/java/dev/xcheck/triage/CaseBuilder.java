package dev.xcheck.triage;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Case.Header;
import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Predictions;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a {@link Failure} into a {@link Case}. */
final class CaseBuilder {

    private static final String GONE_TITLE = "No longer: ";

    private CaseBuilder() {}

    /** {@code signatures} are the ways in which the script fails at that step. */
    static Case asCase(Failure failure, List<Signature> signatures, String id, Optional<Case> reviewed, String found) {
        Mismatch mismatch = failure.reported();
        Evidence evidence = mismatch.evidence();
        Map<Header, String> headers = new EnumMap<>(Header.class);
        headers.put(
                Header.TITLE,
                failure.cause().map(cause -> title(cause, failure.profile())).orElse(mismatch.title()));
        headers.put(
                failure.cause().filter(Quirk.class::isInstance).isPresent() && !failure.onlyOnReference()
                        ? Header.QUIRK
                        : Header.ID,
                id);
        headers.put(Header.CHECK, mismatch.signature().check().toString());
        headers.put(Header.STEP, Integer.toString(mismatch.step() + 1));
        if (!evidence.query().isEmpty()) {
            headers.put(Header.QUERY, Quoting.join(evidence.query()));
        }
        if (evidence.database() != 0) {
            headers.put(Header.DATABASE, Integer.toString(evidence.database()));
        }
        headers.put(Header.FIELD, evidence.path().toString());
        // A recorded value that depends on the clock would differ, and so count as new, in every later run.
        if (mismatch.isTimeless()) {
            headers.put(Header.EXPECTED, evidence.expected().text().strip());
            // A server that accepts a command which it should refuse can return anything, so the value is not recorded.
            if (!evidence.acceptsWhatShouldFail()) {
                headers.put(Header.ACTUAL, evidence.actual().text().strip());
            }
        }
        if (failure.cause().isEmpty()) {
            headers.put(
                    Header.SIGNATURE,
                    Stream.concat(Stream.of(failure.signature()), signatures.stream())
                            .map(Signature::toString)
                            .distinct()
                            .collect(joining("\n")));
        }
        // A server that reads past a command's arguments crashes only sometimes, so later gates must avoid the step.
        if (failure.check() == CheckKind.CRASH && failure.failingPattern().isMalformed()) {
            headers.put(Header.AVOID, failure.failingPattern().toString());
        }
        headers.put(Header.FOUND, found);
        Map<Integer, List<String>> replies = new HashMap<>(
                Predictions.timelessReplies(failure.script(), failure.profile().withoutDefects()));
        if (mismatch.signature().kind() == DifferenceKind.Special.NOT_AS_WRITTEN) {
            replies.put(mismatch.step(), evidence.expected().lines());
        }
        Case filed = new Case(id, headers, failure.script(), replies);
        Case described = reviewed.map(filed::describedAs).orElse(filed);
        return failure.onlyOnReference() ? asGone(described, id) : described;
    }

    /** The case for a bug that only the second server has. It drops the releases and the expected replies. */
    private static Case asGone(Case bug, String id) {
        Map<Header, String> headers = new EnumMap<>(bug.headers());
        headers.keySet().removeAll(List.of(Header.KNOWN, Header.AVOID));
        headers.put(Header.ID, id);
        headers.put(Header.TITLE, bug.title().startsWith(GONE_TITLE) ? bug.title() : GONE_TITLE + bug.title());
        return new Case(id, headers, bug.script(), Map.of());
    }

    private static String title(Switch cause, Profile held) {
        return cause instanceof Quirk ? cause.title() : (held.has(cause) ? "Missing: " : "Added: ") + cause.title();
    }
}
