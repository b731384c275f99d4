package dev.xcheck.cases;

import dev.xcheck.model.profile.Release;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The release and the stored cases that decide which of a server's failures are known.
 *
 * @param strict whether only the baseline excuses a defect
 * @param release the release whose behaviour is expected, if not the one that the server says it is
 * @param corpus cases that may say on which releases they fail
 * @param baseline cases whose failure the user accepts
 * @param waivers the kinds of difference that the user accepts
 */
public record Expectation(
        boolean strict,
        Optional<Release> release,
        List<Case> corpus,
        List<Case> baseline,
        List<Waiver> waivers,
        BaselineLock lock) {
    /** With no baseline. */
    public Expectation(boolean strict, Optional<Release> release, List<Case> corpus) {
        this(strict, release, corpus, List.of(), List.of(), BaselineLock.NONE);
    }

    public Expectation withRelease(Release expected) {
        return new Expectation(strict, Optional.of(expected), corpus, baseline, waivers, lock);
    }

    public Expectation withBaseline(List<Case> accepted, List<Waiver> waived, BaselineLock locked) {
        return new Expectation(strict, release, corpus, accepted, waived, locked);
    }

    public List<Case> cases() {
        return Stream.concat(baseline.stream(), corpus.stream()).toList();
    }

    /** The baseline's case with this ID. */
    public Optional<Case> accepted(String id) {
        return baseline.stream().filter(stored -> stored.id().equals(id)).findFirst();
    }

    /** Whether the defect with this ID fails nothing on a release that is known to have it. */
    public boolean mayExcuse(String id) {
        return !strict || accepted(id).isPresent();
    }
}
