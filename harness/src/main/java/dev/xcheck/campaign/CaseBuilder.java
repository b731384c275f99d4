package dev.xcheck.campaign;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.WrittenReplyChecker;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.finding.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Quoting;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Writes a sighting down as a case. */
final class CaseBuilder {
    private static final Pattern TIMESTAMP = Pattern.compile("\\b\\d{13}\\b");
    private static final Pattern SHOWS_IDLE_TIME = Pattern.compile("XPENDING|XINFO CONSUMERS");

    private static final String GONE_ID = "no-longer-";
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
        headers.put(Header.FIELD, evidence.path().toString());
        if (isTimeless(mismatch)) {
            headers.put(Header.EXPECTED, evidence.expected().strip());
            // What a server makes of a command that it should refuse can be any rubbish.
            if (!evidence.acceptsWhatShouldFail()) {
                headers.put(Header.ACTUAL, evidence.actual().strip());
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
        // A server that reads past a command's words dies of it only sometimes, so no gate could pass twice alike.
        if (failure.check() == CheckKind.CRASH && failure.failingPattern().isMalformed()) {
            headers.put(Header.AVOID, failure.failingPattern().toString());
        }
        headers.put(Header.FOUND, found);
        Map<Integer, List<String>> replies =
                new HashMap<>(Predictions.of(failure.script(), failure.profile().withoutDefects()));
        if (mismatch.signature().kind().equals(WrittenReplyChecker.MANNER)) {
            replies.put(mismatch.step(), List.of(evidence.expected()));
        }
        Case filed = new Case(id, headers, failure.script(), replies);
        Case described = reviewed.map(filed::describedAs).orElse(filed);
        return failure.onlyOnReference() ? asGone(described, id) : described;
    }

    /** The ID under which a bug is reported that only the second server has. */
    static String goneId(String id) {
        return id.startsWith(GONE_ID) ? id : GONE_ID + id;
    }

    static boolean isAboutGone(Case stored) {
        return stored.id().startsWith(GONE_ID);
    }

    /** The target does not have the bug, so nothing stays that says on which releases it shows, or what is right. */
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

    /** A recorded value that shows the clock would differ, and so count as new, in every later run. */
    private static boolean isTimeless(Mismatch mismatch) {
        Evidence evidence = mismatch.evidence();
        return !showsIdleTime(mismatch)
                && !TIMESTAMP
                        .matcher(evidence.expected() + " " + evidence.actual())
                        .find();
    }

    private static boolean showsIdleTime(Mismatch mismatch) {
        List<Bytes> query = mismatch.evidence().query();
        return SHOWS_IDLE_TIME
                .matcher(query.isEmpty() ? mismatch.signature().command() : Quoting.join(query))
                .lookingAt();
    }

    /** Whether two runs of a script went wrong in the same way, as far as their clocks let that be told. */
    static boolean isSame(Mismatch one, Mismatch other) {
        return one.step() == other.step()
                && one.signature().equals(other.signature())
                && (!isTimeless(one)
                        || one.evidence().acceptsWhatShouldFail()
                        || one.evidence().actual().equals(other.evidence().actual()));
    }
}
