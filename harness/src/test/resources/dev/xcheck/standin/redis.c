/* Makes Redis 8.8.0 stand in for 8.10 or 8.12. See module.h. */
#define PRODUCT "redis"
#include "module.h"
#include "read-limits.h"

static int is_8_12;

/* The count of radix nodes may stay high after a removal, until the stream is loaded again. */
static int has_removed;

/* Whether the present script, which ends in a DEL, has a reader that the server's timer will soon let claim. */
static int has_timed_reader;

/*
 * A real reader that is woken in vain goes to the back of its queue, and a module's cannot. So all readers of groups wait
 * in the module, where they keep their order. One that needs the server's timer cannot, and then no later one does.
 */
static int waits_in_module(Filter *command) {
    int blocks = is_command(command, "XREADGROUP", 7) && has_word(command, "BLOCK");
    for (int i = 1; i + 1 < CommandFilterArgsCount(command); i++) {
        if (is(CommandFilterArgGet(command, i), "CLAIM") && atoll(text(CommandFilterArgGet(command, i + 1))) < 60000) {
            has_timed_reader |= blocks && atoll(text(CommandFilterArgGet(command, i + 1))) > 1;
            return 0;
        }
    }
    return blocks && !has_timed_reader;
}

static int intercepts(Filter *command) {
    if (is_command(command, "DEL", 2)) has_timed_reader = 0;
    if (is_command(command, "XREAD", 4) || is_command(command, "XREADGROUP", 7)) {
        return has_word(command, "MAXCOUNT") || has_word(command, "MAXSIZE") || waits_in_module(command);
    }
    return (is_command(command, "XINFO", 3) && is(CommandFilterArgGet(command, 1), "STREAM"))
        || is_command(command, "RESTORE", 4)
        || (is_8_12 && is_command(command, "XSETID", 3) && has_word(command, "ENTRIESADDED"))
        || (is_8_12 && is_command(command, "XDELEX", 5) && has_word(command, "DELREF"));
}

static int info_with_compact_tree(Context *context, Reply *info) {
    if (is_error(info) || has_removed) return ReplyWithCallReply(context, info);
    int is_map = CallReplyType(info) == REPLY_MAP;
    size_t fields = CallReplyLength(info) / (is_map ? 1 : 2);
    long long keys = 0;
    is_map ? ReplyWithMap(context, fields) : ReplyWithArray(context, 2 * fields);
    for (size_t i = 0; i < fields; i++) {
        Reply *name = ITEM(info, 2 * i), *value = ITEM(info, 2 * i + 1);
        if (is_map) CallReplyMapElement(info, i, &name, &value);
        if (says(name, "radix-tree-keys")) keys = CallReplyInteger(value);
        ReplyWithCallReply(context, name);
        says(name, "radix-tree-nodes") ? ReplyWithLongLong(context, CallReplyInteger(value) - keys)
                                       : ReplyWithCallReply(context, value);
    }
    return OK;
}

/* The groups whose entries-read is above entries-added, which are lowered to it if asked. */
static int groups_past_the_end(Context *context, String *key, int lower) {
    Reply *info = Call(context, "XINFO", "Ecs", "STREAM", key), *groups = Call(context, "XINFO", "Ecs", "GROUPS", key);
    int found = 0;
    for (size_t i = 0; !is_error(info) && i < CallReplyLength(groups); i++) {
        Reply *group = ITEM(groups, i), *read = field(group, "entries-read");
        long long added = CallReplyInteger(field(info, "entries-added"));
        unsigned long long most = added - (has_bug("refuses-caught-up-group") && !lower && added > 0);
        if (CallReplyType(read) != REPLY_INTEGER || (unsigned long long)CallReplyInteger(read) <= most) continue;
        found++;
        if (lower) {
            Call(context, "XGROUP", "!cssscl", "SETID", key, string_field(group, "name"),
                string_field(group, "last-delivered-id"), "ENTRIESREAD", has_bug("lowers-to-zero") ? 0 : added);
        }
    }
    return found;
}

static int run(Context *context, String **words, int count) {
    if (is(words[0], "XREAD") || is(words[0], "XREADGROUP")) return read_with_limits(context, words, count);
    if (is(words[0], "RESTORE") && groups_past_the_end(context, words[1], 0)) {
        /* xcheck restores a key from its own dump. */
        return ReplyWithError(context, "ERR Bad data format");
    }
    Reply *reply = AS_IT_CAME(context, words, count);
    if (is(words[0], "XINFO")) return info_with_compact_tree(context, reply);
    if (is(words[0], "XSETID") && !is_error(reply)) groups_past_the_end(context, words[1], 1);
    if (is(words[0], "XDELEX") && !is_error(reply) && !says(reply, ":1") && !has_bug("delref-unsent")) {
        Replicate(context, "XDELEX", "v", words + 1, (size_t)(count - 1));
    }
    return ReplyWithCallReply(context, reply);
}

/* No MINID is above a node that ends in the last possible ID. XDEL of an entry that is put into it frees it too. */
static void free_only_node(Context *context, String *key) {
    Reply *info = Call(context, "XINFO", "cs", "STREAM", key);
    if (CallReplyInteger(field(info, "radix-tree-keys")) == 0) return;
    Call(context, "XSETID", "sccc", key, LAST_ID, "MAXDELETEDID", "0-1");
    Call(context, "XSETID", "sc", key, "0-1");
    Call(context, "XADD", "sccc", key, LAST_ID, "", "");
    Call(context, "XDEL", "sc", key, LAST_ID);
    Call(context, "XSETID", "sccl", key, LAST_ID, "ENTRIESADDED", CallReplyInteger(field(info, "entries-added")));
}

/* An ACKED trim up to the first entry that it could remove takes none, and frees the empty nodes before that. */
static void free_emptied_node(Context *context, String *key) {
    Reply *entries = Call(context, "XRANGE", "scc", key, "-", "+");
    String *threshold = NULL;
    Call(context, "COPY", "sc", key, SCRATCH);
    for (size_t i = 0; !threshold && i < CallReplyLength(entries); i++) {
        String *id = CreateStringFromCallReply(ITEM(ITEM(entries, i), 0));
        if (says(Call(context, "XDELEX", "ccccs", SCRATCH, "ACKED", "IDS", "1", id), ":1")) threshold = id;
    }
    Call(context, "DEL", "c", SCRATCH);
    Call(context, "XTRIM", "sccc", key, "MINID", threshold ? text(threshold) : LAST_ID, "ACKED");
    if (!threshold) Call(context, "XTRIM", "sccc", key, "MAXLEN", "0", "ACKED");
    if (CallReplyLength(entries) == 0) free_only_node(context, key);
}

static int on_event(Context *context, int type, const char *event, String *key) {
    AutoMemory(context);
    if (is(key, SCRATCH)) return OK;
    if (strcmp(event, "xadd") == 0) {
        Reply *info = Call(context, "XINFO", "cs", "STREAM", key);
        if (CallReplyInteger(field(info, "entries-added")) < 0 && !has_bug("count-wraps")) {
            Call(context, "XSETID", "sscl", key, string_field(info, "last-generated-id"), "ENTRIESADDED", LLONG_MAX);
        }
    } else if (strcmp(event, "xtrim") == 0 && is_8_12) {
        free_emptied_node(context, key);
    } else if (type == NOTIFY_LOADED && groups_past_the_end(context, key, 0)) {
        exit(1);
    }
    if (strcmp(event, "xdel") == 0) has_removed = 1;
    if (strcmp(event, "del") == 0 || type == NOTIFY_LOADED) has_removed = 0;
    return OK;
}

int RedisModule_OnLoad(Context *context, String **arguments, int count) {
    if (load(context, arguments, count) != OK) return ERROR;
    is_8_12 = strverscmp(version, "8.12") >= 0;
    return SubscribeToKeyspaceEvents(context, NOTIFY_GENERIC | NOTIFY_STREAM | NOTIFY_LOADED, on_event);
}
