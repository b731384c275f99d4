package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code XADD key [NOMKSTREAM] [trim options] *|ms-*|id field value [field value ...]} */
record XAdd(Bytes key, boolean mayCreate, Optional<Trim> trim, NewId newId, List<Bytes> fields) {
    /** The ID that the client asks for. An absent half is the server's to choose. */
    record NewId(OptionalLong ms, OptionalLong seq) {
        static final NewId AUTOMATIC = new NewId(OptionalLong.empty(), OptionalLong.empty());
        static final NewId ZERO = new NewId(OptionalLong.of(0), OptionalLong.of(0));

        static NewId parse(Bytes word) {
            OptionalLong openEnded = StreamId.parseOpenEnded(word);
            if (word.is("*") || openEnded.isPresent()) {
                return new NewId(openEnded, OptionalLong.empty());
            }
            StreamId id = Ids.strict(word);
            return new NewId(OptionalLong.of(id.ms()), OptionalLong.of(id.seq()));
        }

        StreamId after(StreamId last, long now) {
            StreamId successor = last.next()
                    .orElseThrow(() ->
                            new Refusal("ERR The stream has exhausted the last possible ID, unable to add more items"));
            if (ms.isEmpty()) {
                StreamId fromClock = new StreamId(now, 0);
                return fromClock.isAbove(last) ? fromClock : successor;
            }
            StreamId id = new StreamId(ms.getAsLong(), seq.orElse(ms.getAsLong() == last.ms() ? successor.seq() : 0));
            if (!id.isAbove(last)) {
                throw new Refusal("ERR The ID specified in XADD is equal or smaller than the target stream top item");
            }
            return id;
        }
    }

    static Reply run(Arguments arguments, Context context) {
        return parse(arguments, context).apply(context);
    }

    private static XAdd parse(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        TrimOptions options = new TrimOptions(context);
        boolean mayCreate = true;
        do {
            while (arguments.accept("NOMKSTREAM")) {
                mayCreate = false;
            }
        } while (options.accept(arguments));
        NewId newId = arguments.hasNext() ? NewId.parse(arguments.next()) : NewId.AUTOMATIC;
        Optional<Trim> trim = options.optional();
        List<Bytes> fields = arguments.rest();
        if (fields.isEmpty() || fields.size() % 2 != 0) {
            throw new Refusal(Errors.arity("XADD"));
        }
        if (newId.equals(NewId.ZERO)) {
            throw new Refusal("ERR The ID specified in XADD must be greater than 0-0");
        }
        return new XAdd(key, mayCreate, trim, newId, fields);
    }

    private Reply apply(Context context) {
        if (!mayCreate && context.stream(key) == null) {
            return context.protocol().nilBulk();
        }
        RedisStream stream = context.streamOrNew(key);
        StreamId id = newId.after(stream.lastId(), context.now());
        Entry entry = stream.append(
                id, fields, context.keyspace().limits(), context.server().profile(), context.marks());
        trim.ifPresent(wanted -> wanted.apply(stream, context));
        context.announce(key, KeyEvent.APPENDED);
        return entry.idReply();
    }
}
