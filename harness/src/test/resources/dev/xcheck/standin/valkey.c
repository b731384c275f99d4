/* Makes Valkey 9.1.0 stand in for 9.2: its XDELEX and XACKDEL, and most of its rules for WATCH. See module.h. */
#define PRODUCT "valkey"
#include "module.h"

/* A read that may block cannot be called from a module, and so trips no WATCH here. xcheck gives that a notice. */
static int intercepts(Filter *command) {
    return is_command(command, "XACK", 4) || is_command(command, "XCLAIM", 6) || is_command(command, "XAUTOCLAIM", 6)
        || (is_command(command, "XREADGROUP", 7) && !has_word(command, "BLOCK"))
        || (has_bug("xlen-trips-watch") && is_command(command, "XLEN", 2) && CommandFilterArgsCount(command) == 2);
}

static int run(Context *context, String **words, int count) {
    Reply *reply = AS_IT_CAME(context, words, count);
    if (is(words[0], "XREADGROUP")) {
        for (size_t i = 0; !is_error(reply) && i < CallReplyLength(reply); i++) {
            Reply *key, *rows;
            if (CallReplyMapElement(reply, i, &key, &rows) != OK) key = ITEM(ITEM(reply, i), 0), rows = ITEM(ITEM(reply, i), 1);
            if (CallReplyLength(rows) > 0) SignalModifiedKey(context, CreateStringFromCallReply(key));
        }
    } else if (!is_error(reply)) {
        int changed = is(words[0], "XAUTOCLAIM") ? CallReplyLength(ITEM(reply, 1)) + CallReplyLength(ITEM(reply, 2)) > 0
            : is(words[0], "XCLAIM")             ? CallReplyLength(reply) > 0
                                                 : CallReplyInteger(reply) > 0;
        if (changed) SignalModifiedKey(context, words[1]);
    }
    return ReplyWithCallReply(context, reply);
}

static int on_event(Context *context, int type, const char *event, String *key) {
    if (strncmp(event, "xgroup-", 7) == 0 || strcmp(event, "xsetid") == 0) SignalModifiedKey(context, key);
    return OK;
}

static int acknowledge(Context *context, String *key, String *group, String *id) {
    int removed = CallReplyInteger(Call(context, "XACK", "!sss", key, group, id));
    if (removed) SignalModifiedKey(context, key);
    return removed;
}

/* `id` is spelled in full. */
static int protects(Context *context, String *key, Reply *group, String *own, String *id) {
    String *name = string_field(group, "name");
    if (CallReplyLength(Call(context, "XPENDING", "ssssc", key, name, id, id, "1")) > 0) return !has_bug("acked-ignores-pending");
    if ((own && StringCompare(own, name) == 0) || CallReplyLength(Call(context, "XRANGE", "sss", key, id, id)) == 0) return 0;
    return CallReplyLength(Call(context, "XRANGE", "sss", key, id, string_field(group, "last-delivered-id"))) == 0;
}

static int delete_one(Context *context, String *key, String *own, String *policy, String *word) {
    char full[256];
    snprintf(full, sizeof full, strchr(text(word), '-') ? "%s" : "%s-0", text(word));
    String *id = CreateString(context, full, strlen(full));
    if (own && !acknowledge(context, key, own, word)) return -1;
    Reply *groups = Call(context, "XINFO", "cs", "GROUPS", key);
    for (size_t i = 0; policy && i < CallReplyLength(groups); i++) {
        if (is(policy, "ACKED") && protects(context, key, ITEM(groups, i), own, id)) return 2;
        if (is(policy, "DELREF") && !has_bug("delref-keeps-records")) {
            acknowledge(context, key, string_field(ITEM(groups, i), "name"), word);
        }
    }
    return CallReplyInteger(Call(context, "XDEL", "!ss", key, word)) || own ? 1 : -1;
}

/* XDELEX key [policy] IDS count id ..., and XACKDEL with a group after the key. */
static int delete_by_policy(Context *context, String **words, int count) {
    AutoMemory(context);
    String *key = words[1], *own = is(words[0], "XACKDEL") ? words[2] : NULL, *policy = NULL;
    int at = own ? 3 : 2;
    long long ids = 0;
    Reply *length = Call(context, "XLEN", "Es", key);
    if (is_error(length)) return ReplyWithCallReply(context, length);
    if (is(words[at], "KEEPREF") || is(words[at], "DELREF") || is(words[at], "ACKED")) policy = words[at++];
    if (!is(words[at++], "IDS")) return ReplyWithError(context, "ERR syntax error");
    if (StringToLongLong(words[at++], &ids) != OK || ids <= 0) {
        return ReplyWithError(context, "ERR Number of IDs must be a positive integer");
    }
    if (ids != count - at) return ReplyWithError(context, "ERR syntax error");
    int found = !is_error(own ? Call(context, "XPENDING", "Ess", key, own) : Call(context, "XINFO", "Ecs", "GROUPS", key));
    for (int i = at; found && i < count; i++) {
        /* XSETID reads an ID as strictly, and does so before it misses its key. */
        Reply *parsed = Call(context, "XSETID", "Ecs", "stand-in:none", words[i]);
        if (says(parsed, "Invalid stream ID")) return ReplyWithCallReply(context, parsed);
    }
    ReplyWithArray(context, ids);
    for (int i = at; i < count; i++) ReplyWithLongLong(context, found ? delete_one(context, key, own, policy, words[i]) : -1);
    return OK;
}

static int create(Context *context, const char *name, int arity) {
    /* RedisModuleCommandInfo, in its version 1. Only the arity is given. */
    static const struct { int version; size_t sizes[3]; } LAYOUT = {1};
    struct { const void *layout, *texts[5]; int arity; void *lists[2]; } info = {&LAYOUT, .arity = arity};
    return CreateCommand(context, name, delete_by_policy, "write", 1, 1, 1) || SetCommandInfo(GetCommand(context, name), &info);
}

int RedisModule_OnLoad(Context *context, String **arguments, int count) {
    return load(context, arguments, count) || create(context, "xdelex", -5) || create(context, "xackdel", -6)
        || SubscribeToKeyspaceEvents(context, NOTIFY_STREAM, on_event);
}
