package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Trace;
import java.util.List;
import java.util.Optional;

/** Tells whether a broken promise is the work of defects that the model imitates. */
final class Imitation {
    private Imitation() {}

    /** Whether the model gives the very value at fault with the profile's defects, and another without them. */
    static boolean accountsFor(Mismatch breach, Trace trace, Profile profile) {
        List<Bytes> query = breach.evidence().query();
        Optional<Reply> actual = trace.exchanges().get(breach.step()).state().stream()
                .filter(reading -> reading.query().equals(query))
                .findFirst()
                .flatMap(reading -> breach.evidence().path().in(reading.reply()));
        return actual.isPresent()
                && !actual.equals(predicted(breach, trace, profile.withoutDefects()))
                && actual.equals(predicted(breach, trace, profile));
    }

    private static Optional<Reply> predicted(Mismatch breach, Trace trace, Profile profile) {
        Playback model = new Playback(trace.script(), profile);
        long now = 0;
        for (int i = 0; i <= breach.step(); i++) {
            Trace.Exchange exchange = trace.exchanges().get(i);
            List<Integer> released = exchange.woken().stream()
                    .filter(woken -> woken.reply() instanceof Reply.Nil)
                    .map(Trace.Woken::client)
                    .toList();
            Timing timing = Timing.likeliest(exchange, released);
            timing.play(model, trace.script().steps().get(i), exchange);
            now = timing.now();
        }
        return breach.evidence().path().in(model.read(breach.evidence().query(), now));
    }
}
