package dev.xcheck.check;

import java.util.Optional;

/** Every reason for which a difference that was seen is no finding. Each use of one is counted in the report. */
public enum Tolerance {
    RUNNING_CLOCK(
            "a time that a command has used is within the readings of TIME around its step, in a long script or on a clock that runs on"),
    NEWER_RELEASE(
            "a release that is newer than any that was run adds a field, an option, a notification or a line of HELP"),
    NEWER_STORAGE("a release that is newer than any that was run has another radix-tree-nodes"),
    UNCONFIRMED_RULE("it differs from a rule that no real server has confirmed; see the notices"),
    LUA_OVERFLOW("Lua has rounded a number up to 2^63, and the processor decides which integer that becomes"),
    OWN_LAYOUT("at the portable level, a field or a trim within its bounds follows from the server's own layout"),
    OWN_CLOCK("at the portable level, an idle time is off by no more than its script has taken"),
    UNANSWERED_QUERY("at the portable level, a query of state meets no group or no such command"),
    UNSETTLED_RULE("at the portable level, the release that it is held to has a defect there, or no documented rule"),
    SAME_STEP("at the portable level, it comes with lost or misdelivered data in the same step"),
    RIGHT_AGAIN("at the portable level, a value is what Redis gives, although the state before it was not"),
    NOT_OF_TRANSACTION("at the portable level, the commands of its transaction go wrong without one too"),
    REPEAT("it repeats a difference from earlier in its script"),
    CONSEQUENCE("it comes after a difference that has ended the script's comparison"),
    WRITTEN_AFTER_FAILURE("a reply that a case spells out comes with or after another difference on its key"),
    CHECK_OFF("--checks leaves its check out"),
    IMITATED_DEFECT("an invariant is broken by the very value that a defect of this server gives"),
    DICTATED_LAG("lag follows from a count that the script has dictated for that group or stream, and that is untrue"),
    COPY_CONSUMER_TIME("a copy that replays commands sees its consumers at times of its own"),
    COPY_SWEEP("a copy forgets expired keys and idempotent IDs in its own time"),
    COPY_AS_PREDICTED("a copy differs from its original just as the model predicts, by design or by a defect"),
    COPY_DEADLINE("MIGRATE sends a time to live, so a deadline moves by as long as the key is under way"),
    TIMER_IN_COPY("a key may expire, or a blocked reader be retried, while its copy is made"),
    UNPREDICTED_TAKEOVER("the script goes on in a copy that the model has not predicted, so only the copy is checked"),
    SHARED_WITH_REFERENCE("the --against server has gone wrong there too, or before"),
    ONE_SIDED_FIELD("only one of the two servers has that field"),
    OLDER_TARGET("the target is the older release, and refuses the version of the newer one's dump"),
    BESIDE_CASE("in a case about one bug, it is a side effect of another defect that the release is known to have"),
    MEMORY_SETTLED("a difference in memory did not show again when its script ran again"),
    SLOW_MACHINE("it rests on elapsed time, and did not show each time that its script ran again");

    private final String reason;

    Tolerance(String reason) {
        this.reason = reason;
    }

    public Optional<Tolerance> when(boolean applies) {
        return applies ? Optional.of(this) : Optional.empty();
    }

    public String reason() {
        return reason;
    }
}
