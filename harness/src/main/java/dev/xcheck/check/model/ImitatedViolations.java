package dev.xcheck.check.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Filters out the invariant violations that are caused by a defect which the model imitates. */
public final class ImitatedViolations {
    private final Trace trace;
    private final ModelRunner withDefects;
    private final ModelRunner intended;
    private int played;
    private long now;

    private ImitatedViolations(Trace trace, Profile profile) {
        this.trace = trace;
        this.withDefects = new ModelRunner(trace.script(), profile);
        this.intended = new ModelRunner(trace.script(), profile.withoutDefects());
    }

    /** The remaining violations. They must be given in step order. The defects are reported under their own names. */
    public static List<Mismatch> without(List<Mismatch> violations, Trace trace, Profile profile, Suppressions log) {
        ImitatedViolations imitated = new ImitatedViolations(trace, profile);
        Map<Boolean, List<Mismatch>> byCause = violations.stream().collect(partitioningBy(imitated::accountsFor));
        requireNonNull(byCause.get(true))
                .forEach(violation -> log.tolerate(Tolerance.IMITATED_DEFECT, trace.script(), violation.step()));
        return requireNonNull(byCause.get(false));
    }

    /** Whether the model has the same wrong value with the profile's defects, and a different dump without them. */
    private boolean accountsFor(Mismatch violation) {
        List<Bytes> query = violation.evidence().query();
        ReplyPath path = violation.evidence().path();
        Optional<Reply> actual = trace.exchanges().get(violation.step()).state().stream()
                .filter(observation -> observation.query().equals(query))
                .findFirst()
                .flatMap(observation -> path.in(observation.reply()));
        if (actual.isEmpty()) {
            return false;
        }
        playThrough(violation.step());
        Reply imitated = withDefects.read(query, now);
        return actual.equals(path.in(imitated)) && !imitated.equals(intended.read(query, now));
    }

    private void playThrough(int last) {
        for (; played <= last; played++) {
            Trace.Exchange exchange = trace.exchanges().get(played);
            List<Integer> released = exchange.woken().stream()
                    .filter(woken -> woken.reply() instanceof Reply.Nil)
                    .map(WokenClient::client)
                    .toList();
            Interleaving interleaving = Interleaving.likeliest(exchange, released);
            interleaving.play(withDefects, trace.script().steps().get(played), exchange);
            interleaving.play(intended, trace.script().steps().get(played), exchange);
            now = interleaving.now();
        }
    }
}
