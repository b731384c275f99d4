package dev.xcheck.target.run;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A connection that receives keyspace notifications and invalidations, up to each {@link StepMarker}. */
final class Subscriber implements AutoCloseable {
    /** Notifications of the generic, string and stream commands, of expiry, and of new keys. */
    private static final String EVENT_CLASSES = "Eg$txn";

    private static final String INVALIDATIONS = "__redis__:invalidate";
    private static final Pattern EVENT_CHANNEL = Pattern.compile("__keyevent@(\\d{1,9})__:(.*)", Pattern.DOTALL);

    record Heard(List<Signal.Notification> events, ObservedEffects.Invalidated invalidated) {}

    private final Connection connection;

    /** With tracking, the server tells of each key that the control connection has read since its last change. */
    Subscriber(ServerSession session, boolean events, boolean tracking) {
        connection = session.connect();
        try {
            Pipeline own = new Pipeline(connection, Pipelining.PIPELINED);
            if (tracking) {
                String id = own.call("CLIENT", "ID") instanceof Reply.Int number ? Long.toString(number.value()) : "";
                session.control().call("CLIENT", "TRACKING", "on", "REDIRECT", id);
            }
            if (events) {
                own.call("CONFIG", "SET", "notify-keyspace-events", EVENT_CLASSES);
            }
            own.call("PSUBSCRIBE", "__keyevent@*");
            own.call("SUBSCRIBE", INVALIDATIONS);
            own.call("SUBSCRIBE", StepMarker.CHANNEL);
        } catch (ServerFaultException e) {
            close();
            throw e;
        }
    }

    Heard untilMarker() {
        List<Signal.Notification> events = new ArrayList<>(0);
        Set<Bytes> invalidated = new HashSet<>();
        boolean everything = false;
        while (true) {
            List<Reply> message = connection.read().items();
            if (message.size() < 3) {
                throw ServerFaultException.outOfStep("malformed reply: no message for a subscriber");
            }
            String channel = Pipeline.text(message.get(message.size() - 2));
            Reply payload = message.get(message.size() - 1);
            Matcher event = EVENT_CHANNEL.matcher(channel);
            if (channel.equals(StepMarker.CHANNEL)) {
                return new Heard(
                        List.copyOf(events), new ObservedEffects.Invalidated(Set.copyOf(invalidated), everything));
            } else if (event.matches()) {
                events.add(new Signal.Notification(
                        Integer.parseInt(event.group(1)), event.group(2), new Bytes(Pipeline.text(payload))));
            } else {
                everything |= payload instanceof Reply.Nil;
                payload.items().forEach(key -> invalidated.add(new Bytes(Pipeline.text(key))));
            }
        }
    }

    @Override
    public void close() {
        connection.close();
    }
}
