package dev.xcheck.check.portable;

import dev.xcheck.model.call.Choices;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Trace;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/**
 * The clock during a step: the time in an ID that the server has made, if it lies in the step's span, or else its
 * start.
 */
final class ShownClock implements Choices {
    private final Trace.Span span;
    private final Optional<Reply> reply;
    private final Iterator<Reply> queued;

    ShownClock(Trace.Exchange exchange) {
        span = exchange.clock();
        reply = exchange.reply();
        queued = reply.map(Reply::items).orElse(List.of()).iterator();
    }

    @Override
    public long now() {
        return reply.flatMap(this::timeIn).orElse(span.earliest());
    }

    @Override
    public long nowInTransaction(long atExec) {
        return queued.hasNext() ? timeIn(queued.next()).orElse(atExec) : atExec;
    }

    private Optional<Long> timeIn(Reply id) {
        return ReplyForms.id(id).map(StreamId::ms).filter(span::contains);
    }
}
