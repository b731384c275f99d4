package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Playback;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/** Tells whether a broken invariant is the work of defects that the model imitates. Ask in the order of the steps. */
final class Imitation {
    private final Trace trace;
    private final Playback withDefects;
    private final Playback intended;
    private int played;
    private long now;

    Imitation(Trace trace, Profile profile) {
        this.trace = trace;
        this.withDefects = new Playback(trace.script(), profile);
        this.intended = new Playback(trace.script(), profile.withoutDefects());
    }

    /** Whether the model gives the very value at fault with the profile's defects, and another dump without them. */
    boolean accountsFor(Mismatch breach) {
        List<Bytes> query = breach.evidence().query();
        ReplyPath path = breach.evidence().path();
        Optional<Reply> actual = trace.exchanges().get(breach.step()).state().stream()
                .filter(reading -> reading.query().equals(query))
                .findFirst()
                .flatMap(reading -> path.in(reading.reply()));
        if (actual.isEmpty()) {
            return false;
        }
        playThrough(breach.step());
        Reply imitated = withDefects.read(query, now);
        return actual.equals(path.in(imitated)) && !imitated.equals(intended.read(query, now));
    }

    private void playThrough(int last) {
        for (; played <= last; played++) {
            Trace.Exchange exchange = trace.exchanges().get(played);
            List<Integer> released = exchange.woken().stream()
                    .filter(woken -> woken.reply() instanceof Reply.Nil)
                    .map(Trace.Woken::client)
                    .toList();
            Timing timing = Timing.likeliest(exchange, released);
            timing.play(withDefects, trace.script().steps().get(played), exchange);
            timing.play(intended, trace.script().steps().get(played), exchange);
            now = timing.now();
        }
    }
}
