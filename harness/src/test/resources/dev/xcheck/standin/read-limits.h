/* MAXCOUNT and MAXSIZE, on a server that has neither. A read is sent to the real command one stream at a time. */

#define SCRATCH "stand-in:scratch"
#define NO_KEY "stand-in:none"

enum { MOST_WORDS = 64 };

typedef struct {
    String *name, *options[MOST_WORDS], *claim, *keys[MOST_WORDS], *ids[MOST_WORDS];
    int option_count, stream_count, in_group, blocks;
    long long count, max_count, max_size, timeout;
} Read;

static Reply *rows_of(Reply *read) {
    Reply *rows = NULL;
    if (CallReplyType(read) == REPLY_MAP) CallReplyMapElement(read, 0, NULL, &rows);
    return CallReplyType(read) == REPLY_ARRAY ? ITEM(ITEM(read, 0), 1) : rows;
}

/* The rows of one stream, or NULL. Of two COUNTs the later holds. */
static Reply *read_one(Context *context, Read *read, String *key, String *id, long long count, int claims, int real) {
    String *claim[] = {CreateString(context, "CLAIM", 5), read->claim};
    return rows_of(Call(context, text(read->name), real ? "!0Evvclcss" : "0Evvclcss", read->options,
        (size_t)read->option_count, claim, (size_t)(claims && read->claim ? 2 : 0), "COUNT", count, "STREAMS", key, id));
}

/* The rows that a stream would give without the limits. A group reads a copy. */
static Reply *preview(Context *context, Read *read, int stream, int claims) {
    String *key = read->in_group ? CreateString(context, SCRATCH, strlen(SCRATCH)) : read->keys[stream];
    if (read->in_group) Call(context, "COPY", "ss", read->keys[stream], key);
    Reply *rows = read_one(context, read, key, read->ids[stream], read->count, claims, 0);
    if (read->in_group) Call(context, "DEL", "s", key);
    return rows;
}

/* The real command's error, if it has one. A last key that is missing stops a group's read before any effect. */
static Reply *refusal(Context *context, Read *read) {
    size_t streams = read->stream_count;
    Reply *reply = Call(context, text(read->name), "0Evcvcvc", read->options, (size_t)read->option_count, "STREAMS",
        read->keys, streams, NO_KEY, read->ids, streams, "0");
    return is_error(reply) && !says(reply, NO_KEY) ? reply : NULL;
}

/* Answers, unless there is nothing to read. */
static int serve(Context *context, Read *read) {
    Reply *rows[MOST_WORDS] = {0};
    int listed[MOST_WORDS] = {0}, streams = 0, claims = 1, resp3 = GetContextFlags(context) & RESP3;
    long long entries = 0, bytes = 0;
#define HAS_ROOM (entries == 0 || (entries < read->max_count && bytes < read->max_size))
    for (int i = 0; i < read->stream_count && HAS_ROOM; i++) {
        Reply *all = preview(context, read, i, claims);
        size_t fitting = 0, length;
        StringPtrLen(read->keys[i], &length);
        if (all) bytes += length + snprintf(NULL, 0, "$%zu\r\n\r\n", length);
        for (; all && fitting < CallReplyLength(all) && HAS_ROOM; fitting++, entries++) {
            CallReplyProto(ITEM(all, fitting), &length);
            bytes += length;
        }
        /* A read of the history from the end makes the consumer, and delivers nothing. */
        String *id = all && !fitting ? CreateString(context, "18446744073709551615-0", 22) : read->ids[i];
        if (fitting && has_bug("delivers-past-limit")) {
            rows[i] = read_one(context, read, read->keys[i], id, fitting, claims, 1);
            if (fitting < CallReplyLength(all)) read_one(context, read, read->keys[i], id, 1, claims, 1);
        } else {
            rows[i] = read_one(context, read, read->keys[i], id, fitting ? fitting : 1, claims, 1);
        }
        if (!fitting) rows[i] = NULL;
        streams += listed[i] = all != NULL;
        if (has_bug("maxcount-per-stream")) entries = 0;
        /* The stock server's defect history-cancels-claim. */
        claims &= is(read->ids[i], ">") || is(read->ids[i], LAST_ID);
    }
    if (streams) (resp3 ? ReplyWithMap : ReplyWithArray)(context, streams);
    for (int i = 0; i < read->stream_count; i++) {
        if (!listed[i]) continue;
        if (!resp3) ReplyWithArray(context, 2);
        ReplyWithString(context, read->keys[i]);
        rows[i] ? ReplyWithCallReply(context, rows[i]) : ReplyWithArray(context, 0);
    }
    return streams > 0;
}

static int on_ready(Context *context, String **words, int count) {
    AutoMemory(context);
    Read *read = GetBlockedClientPrivateData(context);
    if (!read->in_group && !says(Call(context, "TYPE", "s", GetBlockedClientReadyKey(context)), "stream")) return ERROR;
    Reply *error = refusal(context, read);
    return error ? ReplyWithCallReply(context, error) : serve(context, read) ? OK : ERROR;
}

static int on_timeout(Context *context, String **words, int count) {
    return ReplyWithNullArray(context);
}

/* What is kept for the wait is never freed: a stand-in lives for one test. */
static int block(Context *context, Read *read) {
    Read *kept = memcpy(malloc(sizeof *read), read, sizeof *read);
    kept->name = CreateStringFromString(NULL, read->name);
    kept->claim = read->claim ? CreateStringFromString(NULL, read->claim) : NULL;
    for (int i = 0; i < read->option_count; i++) kept->options[i] = CreateStringFromString(NULL, read->options[i]);
    for (int i = 0; i < read->stream_count; i++) {
        Reply *info = Call(context, "XINFO", "Ecs", "STREAM", read->keys[i]);
        String *last = is_error(info) ? CreateString(context, "0", 1) : string_field(info, "last-generated-id");
        kept->keys[i] = CreateStringFromString(NULL, read->keys[i]);
        kept->ids[i] = CreateStringFromString(NULL, is(read->ids[i], "$") ? last : read->ids[i]);
    }
    BlockClientOnKeysWithFlags(context, on_ready, on_timeout, NULL, read->timeout, kept->keys, kept->stream_count, kept,
        read->in_group ? UNBLOCK_DELETED : 0);
    return OK;
}

/* Answers with the real command's error for the options so far and these words, or else with `own`. */
static int refuse(Context *context, Read *read, String **rest, int count, const char *own) {
    /* The padding meets the command's arity, and changes nothing else. */
    Reply *real = own
        ? Call(context, text(read->name), "0Evcccccc", read->options, (size_t)read->option_count, "STREAMS", "", "", "", "", "")
        : Call(context, text(read->name), "0Eccccvv", "COUNT", "1", "COUNT", "1", read->options,
            (size_t)read->option_count, rest, (size_t)count);
    return own && says(real, "Unbalanced") ? ReplyWithError(context, own) : ReplyWithCallReply(context, real);
}

static int read_with_limits(Context *context, String **words, int count) {
    Read read = {.name = words[0], .in_group = is(words[0], "XREADGROUP"), .max_count = LLONG_MAX, .max_size = LLONG_MAX};
    int at = 1;
    while (at < count && !(is(words[at], "STREAMS") && at + 1 < count)) {
        String *option = words[at];
        int length = is(option, "GROUP") ? 3 : is(option, "NOACK") ? 1 : 2;
        long long number = 0;
        int is_number = at + 1 < count && StringToLongLong(words[at + 1], &number) == OK;
        if (at + length > count) break;
        if (is(option, "MAXCOUNT") || is(option, "MAXSIZE")) {
            if (!is_number) return refuse(context, &read, NULL, 0, "ERR value is not an integer or out of range");
            if (number <= 0) {
                return refuse(context, &read, NULL, 0, is(option, "MAXSIZE") ? "ERR MAXSIZE must be a positive integer"
                                                                              : "ERR MAXCOUNT must be a positive integer");
            }
            *(is(option, "MAXSIZE") ? &read.max_size : &read.max_count) = number;
        } else if (is(option, "CLAIM") && read.in_group && is_number && number >= 0) {
            read.claim = words[at + 1];
        } else if (length != 2 || is(option, "COUNT") || is(option, "BLOCK")) {
            if (is(option, "COUNT")) read.count = number;
            if (is(option, "BLOCK")) read.blocks = 1, read.timeout = number;
            for (int i = 0; i < length; i++) read.options[read.option_count++] = words[at + i];
        } else {
            break;
        }
        at += length;
    }
    if (at + 1 >= count || !is(words[at], "STREAMS") || (count - at) % 2 == 0) {
        return refuse(context, &read, words + at, count - at, NULL);
    }
    read.stream_count = (count - at) / 2;
    memcpy(read.keys, words + at + 1, read.stream_count * sizeof *words);
    memcpy(read.ids, words + at + 1 + read.stream_count, read.stream_count * sizeof *words);
    /* Two words more keep a short XREADGROUP within its arity. */
    read.options[read.option_count++] = CreateString(context, "COUNT", 5);
    read.options[read.option_count++] = CreateString(context, "1", 1);
    Reply *error = refusal(context, &read);
    if (error) return ReplyWithCallReply(context, error);
    if (read.max_count < read.count) return ReplyWithError(context, "ERR MAXCOUNT must be greater than or equal to COUNT");
    if (has_bug("maxsize-ignored")) read.max_size = LLONG_MAX;
    if (serve(context, &read)) return OK;
    return read.blocks && !(GetContextFlags(context) & DENY_BLOCKING) ? block(context, &read) : ReplyWithNullArray(context);
}
