package dev.xcheck.campaign;

import dev.xcheck.check.WrittenReplies;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.Mismatch;
import dev.xcheck.finding.Mismatch.Evidence;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Quoting;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Writes a sighting down as a case, and tells whether a case has shown what it has written down. */
final class Filing {
    private static final Pattern TIMESTAMP = Pattern.compile("\\b\\d{13}\\b");
    private static final Pattern SHOWS_IDLE_TIME = Pattern.compile("XPENDING|XINFO CONSUMERS");

    private Filing() {}

    static Case asCase(Sighting sighting, String id, Optional<Case> reviewed, String found) {
        Mismatch mismatch = sighting.mismatch();
        Evidence evidence = mismatch.evidence();
        Map<Header, String> headers = new EnumMap<>(Header.class);
        headers.put(Header.TITLE, sighting.cause().map(cause -> title(cause)).orElse(mismatch.title()));
        headers.put(sighting.cause().filter(Quirk.class::isInstance).isPresent() ? Header.QUIRK : Header.ID, id);
        headers.put(Header.CHECK, mismatch.symptom().check().toString());
        headers.put(Header.STEP, Integer.toString(mismatch.step() + 1));
        if (!evidence.query().isEmpty()) {
            headers.put(Header.QUERY, Quoting.join(evidence.query()));
        }
        headers.put(Header.FIELD, evidence.path().toString());
        if (isTimeless(mismatch)) {
            headers.put(Header.EXPECTED, evidence.expected());
            headers.put(Header.ACTUAL, evidence.actual());
        }
        headers.put(Header.FOUND, found);
        Map<Integer, List<String>> replies = new HashMap<>(
                Predictions.of(sighting.script(), sighting.profile().withoutDefects()));
        if (mismatch.symptom().manner().equals(WrittenReplies.MANNER)) {
            replies.put(mismatch.step(), List.of(evidence.expected()));
        }
        Case filed = new Case(id, headers, sighting.script(), replies);
        return reviewed.map(filed::describedAs).orElse(filed);
    }

    private static String title(Switch cause) {
        return cause instanceof Quirk ? cause.title() : "Missing: " + cause.title();
    }

    /** A recorded value that shows the clock would differ, and so count as new, in every later run. */
    private static boolean isTimeless(Mismatch mismatch) {
        Evidence evidence = mismatch.evidence();
        String asked = evidence.query().isEmpty() ? mismatch.symptom().command() : Quoting.join(evidence.query());
        return !SHOWS_IDLE_TIME.matcher(asked).lookingAt()
                && !TIMESTAMP
                        .matcher(evidence.expected() + " " + evidence.actual())
                        .find();
    }

    /** Whether this is the failure that the case records, in every respect that it records. */
    static boolean isRecorded(Mismatch mismatch, Case stored) {
        boolean viaEnding = mismatch.symptom()
                .check()
                .route()
                .filter(stored.script().settings().endings()::contains)
                .isPresent();
        return (viaEnding
                        || stored.check()
                                .map(mismatch.symptom().check()::equals)
                                .orElse(mismatch.fault().isEmpty()))
                && stored.step().stream().allMatch(step -> step == mismatch.step())
                && stored.header(Header.FIELD).stream()
                        .allMatch(mismatch.evidence().path().toString()::equals)
                && stored.header(Header.ACTUAL).stream()
                        .allMatch(mismatch.evidence().actual().strip()::equals);
    }
}
