package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;

/** What a key holds. */
public sealed interface Value permits StreamView, Value.Text {
    /** A string: the other type that a stream command can run into. */
    record Text(Bytes text) implements Value {
        @Override
        public Value copy() {
            return this;
        }
    }

    /** An equal value that later changes to this one do not reach. */
    Value copy();
}
