package dev.xcheck.model.state;

/** Hears each decision of a trim or a delete as it is made. Nothing is allocated for one that does not listen. */
public interface RemovalListener {
    RemovalListener NONE = (stream, id, decision) -> {};

    /** The stream's groups are still as the rule saw them. */
    void decided(StreamView stream, StreamId id, RemovalDecision decision);
}
