package dev.xcheck.model.state;

/** Is told each decision of a trim or a delete as it is made. Nothing is allocated when there is no listener. */
public interface RemovalListener {
    RemovalListener NONE = (stream, id, decision) -> {};

    /** Called while the stream's groups are still as the decision saw them. */
    void decided(StreamView stream, StreamId id, RemovalDecision decision);
}
