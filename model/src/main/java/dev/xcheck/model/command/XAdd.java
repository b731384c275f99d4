package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.model.profile.UnconfirmedRule;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Entry;
import dev.xcheck.model.state.NodeLimits;
import dev.xcheck.model.state.ProducersView;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** {@code XADD key [NOMKSTREAM] [idempotence] [trim options] *|ms-*|id field value [field value ...]} */
record XAdd(
        Bytes key,
        boolean mayCreate,
        Optional<ProducersView.Pair> pair,
        Optional<Trim> trim,
        NewId newId,
        List<Bytes> fields) {
    /** The ID that the client asks for. An absent half is the server's to choose. */
    record NewId(OptionalLong ms, OptionalLong seq) {
        static final NewId AUTOMATIC = new NewId(OptionalLong.empty(), OptionalLong.empty());
        static final NewId ZERO = new NewId(OptionalLong.of(0), OptionalLong.of(0));

        static NewId parse(Bytes word) {
            OptionalLong openEnded = StreamId.parseOpenEnded(word);
            if (word.is("*") || openEnded.isPresent()) {
                return new NewId(openEnded, OptionalLong.empty());
            }
            StreamId id = IdArguments.strict(word);
            return new NewId(OptionalLong.of(id.ms()), OptionalLong.of(id.seq()));
        }

        StreamId after(StreamId last, Context context) {
            StreamId successor = last.next()
                    .orElseThrow(() -> new CommandError(
                            "ERR The stream has exhausted the last possible ID, unable to add more items"));
            if (ms.isEmpty()) {
                StreamId fromClock = new StreamId(context.now(), 0);
                return fromClock.isAbove(last) ? fromClock : successor;
            }
            StreamId id = new StreamId(ms.getAsLong(), seq.orElse(ms.getAsLong() == last.ms() ? successor.seq() : 0));
            if (!id.isAbove(last)) {
                throw new CommandError(
                        seq.isEmpty() && id.ms() == last.ms() && context.has(Quirk.FULL_SEQUENCE_TOO_LARGE)
                                ? "ERR Elements are too large to be stored"
                                : "ERR The ID specified in XADD is equal or smaller than the target stream top item");
            }
            return id;
        }
    }

    static Reply run(Arguments arguments, Context context) {
        return parse(arguments, context).apply(arguments.words(), context);
    }

    private static XAdd parse(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        TrimOptions options = new TrimOptions(context);
        IdempotenceOption idempotence = new IdempotenceOption(context);
        boolean mayCreate = true;
        do {
            while (arguments.accept("NOMKSTREAM")) {
                mayCreate = false;
            }
        } while (idempotence.accept(arguments) || options.accept(arguments));
        NewId newId = arguments.hasNext() ? NewId.parse(arguments.next()) : NewId.AUTOMATIC;
        if (idempotence.isWanted() && !newId.equals(NewId.AUTOMATIC) && !context.isReplaying()) {
            throw new CommandError("ERR syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs");
        }
        Optional<Trim> trim = options.optional();
        List<Bytes> fields = arguments.rest();
        if (fields.isEmpty() || fields.size() % 2 != 0) {
            throw new CommandError(Errors.arity("XADD"));
        }
        if (newId.equals(NewId.ZERO)) {
            throw new CommandError("ERR The ID specified in XADD must be greater than 0-0");
        }
        return new XAdd(key, mayCreate, idempotence.pair(fields), trim, newId, fields);
    }

    private Reply apply(List<Bytes> words, Context context) {
        if (!mayCreate && context.stream(key) == null) {
            return context.protocol().nilBulk();
        }
        RedisStream stream = context.streamOrNew(key);
        boolean isKnownNew = !newId.equals(NewId.AUTOMATIC) && IdempotenceOption.isDecidedByPrimary(context);
        Optional<StreamId> original = isKnownNew ? Optional.empty() : pair.flatMap(stream.producers()::recall);
        if (original.isEmpty() && isDuplicateOnPrimary(context)) {
            stream.producers().countDuplicate();
            return context.protocol().nilBulk();
        }
        if (original.isPresent()) {
            if (!context.has(Quirk.DUPLICATE_COUNT_UNSENT)) {
                context.propagate(words);
            }
            return duplicate(original.get(), stream, context);
        }
        StreamId last = stream.lastId();
        if (context.has(Quirk.REFUSED_ADD_TRACKS_PRODUCER)) {
            // The ID may yet be refused.
            pair.ifPresent(asked -> stream.producers().track(asked.producer()));
            context.keyspace()
                    .uncountedIf(Quirk.REFUSED_ADD_TRACKS_PRODUCER, pair.isPresent() && last.equals(StreamId.MAX));
        }
        StreamId id = newId.after(last, context);
        context.assumeIf(UnconfirmedRule.WRAP_FIX, stream.entriesAdded() == Long.MAX_VALUE);
        if (context.assumeIf(UnconfirmedRule.ADD_BELOW_TOMBSTONE, !id.isAbove(stream.lastStoredId()))) {
            context.keyspace().setOff(Trigger.ENTRY_OUT_OF_ORDER);
        }
        pair.ifPresent(fresh -> {
            context.mark(Mark.IDMP_NEW);
            boolean evicted = stream.producers()
                    .remember(fresh, id, context.now(), context.server().profile());
            context.markIf(Mark.IDMP_OLDEST_EVICTED, evicted);
        });
        NodeLimits limits = context.keyspace().limits();
        context.coverage().storage().adding(stream, fields, limits);
        Entry entry = stream.append(id, fields, limits, context.server().profile());
        context.coverage().storage().stored(stream, entry);
        context.notify("xadd", key);
        Optional<Trim.Result> trimmed = trim.map(wanted -> wanted.apply(stream, context));
        context.notifyIf(
                "xtrim", key, trimmed.filter(result -> result.removed() > 0).isPresent());
        propagate(entry, trimmed.map(Trim.Result::options).orElse(List.of()), context);
        context.coverage().added(stream, last, newId.ms().isEmpty(), context.now());
        context.announce(key, KeyEvent.APPENDED);
        return entry.idReply();
    }

    /**
     * A primary propagates the ID of each entry that it adds, so an add that comes without one was a duplicate there.
     */
    private boolean isDuplicateOnPrimary(Context context) {
        return pair.isPresent()
                && newId.equals(NewId.AUTOMATIC)
                && context.isReplaying()
                && !context.has(Quirk.DUPLICATE_ADDED_IN_AOF);
    }

    private void propagate(Entry entry, List<Bytes> trimOptions, Context context) {
        context.propagate(Bytes.list(
                "XADD", key, pair.map(IdempotenceOption::words).orElse(List.of()), trimOptions, entry.id(), fields));
    }

    /** A duplicate gets the first add's ID, and neither adds nor trims. */
    private Reply duplicate(StreamId original, RedisStream stream, Context context) {
        Entry entry = stream.entries().get(original);
        context.coverage().duplicate(entry, pair.orElseThrow(), fields, trim.isPresent());
        stream.producers().countDuplicate();
        context.touchGroups(key, true);
        return original.reply();
    }
}
