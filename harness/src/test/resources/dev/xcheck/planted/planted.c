/*
 * A Redis module that plants one bug in a stock server. With no arguments it plants none.
 *
 *   cc -shared -fPIC -o planted.so planted.c
 *   redis-server --loadmodule ./planted.so '[replica] [blocked] [after PATTERN] [every N] [over N] [expired] on PATTERN ACTION'
 *
 * The bug may be one argument or many. Its keywords are in lower case.
 *
 *   replica         Only on a replica. Otherwise, only on a primary.
 *   blocked         Only while a client is blocked.
 *   after PATTERN   Only once such a command has come, and until the next DEL or FLUSHALL. xcheck ends each script
 *                   with those, so the bug needs both commands in one script.
 *   every N         Only each Nth time. The count is kept in the server's folder, so that it outlasts a restart.
 *   over N          Only if word 1 names a stream of more than N entries. For `before`, `also` and `propagate`.
 *   expired         Only if word 1 names a key that has expired, and that the server has yet to remove. For those too,
 *                   and for `answer`.
 *   on PATTERN      A command's name, then words that it must have in this order. Each is a glob that ignores case.
 *
 *   drop            Answer PONG and do nothing.
 *   refuse          Answer with an error.
 *   freeze, exit, segfault
 *   replace OLD NEW Change each word that matches OLD.
 *   set N NEW       Change word N. The name is word 0, and the last is -1.
 *   scale WORD N    Change the number after WORD to N percent of it, if it is below a minute in milliseconds.
 *   inclusive MS    Ignore the ( before word 2, the start of a range, if its time is MS or more.
 *   answer N        Answer with this number, and do nothing.
 *   increment FIELD Answer with each number of this name too high by one.
 *   before COMMAND  Run this command first.
 *   also COMMAND    Run this command too, if the real one succeeds.
 *   propagate COMMAND
 *                   Send this command to the replicas and the AOF only, if the real one succeeds.
 *   unsent          Send the real command to no replica and no AOF.
 *   mute            Send none of its keyspace notifications.
 *   notify EVENT N  Send this notification for word N, if the real command succeeds.
 *   signal N        Tell those who track or watch word N that it has changed, if the real command succeeds.
 *   leak            Allocate a few bytes, and never free them.
 *
 * In a COMMAND, %N is word N of the real command, and %earlier is the first argument of the one that `after` matched.
 *
 * From `answer` on, the actions call the real command from a module command. That cannot block, and a transaction queues it
 * whatever its arity. So keep blocking reads out of their patterns, and pad these with * to the command's least length.
 */
#define _GNU_SOURCE
#include <ctype.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Context Context;
typedef struct Filter Filter;
typedef struct Info Info;
typedef struct Reply Reply;
typedef struct String String;

enum { OK = 0, ERROR = 1 };
enum { API_VERSION = 1, FILTER_NOSELF = 1, CONTEXT_IS_REPLICA = 1 << 3, NOTIFY_STREAM = 1 << 10 };
enum { REPLY_STRING = 0, REPLY_ERROR = 1, REPLY_INTEGER = 2, REPLY_ARRAY = 3, REPLY_MAP = 5 };

/* Each is RedisModule_NAME in the modules API reference. */
#define API(X) \
    X(void, SetModuleAttribs, Context *, const char *, int, int) \
    X(int, CreateCommand, Context *, const char *, int (*)(Context *, String **, int), const char *, int, int, int) \
    X(void *, RegisterCommandFilter, Context *, void (*)(Filter *), int) \
    X(int, CommandFilterArgsCount, Filter *) \
    X(String *, CommandFilterArgGet, Filter *, int) \
    X(int, CommandFilterArgInsert, Filter *, int, String *) \
    X(int, CommandFilterArgReplace, Filter *, int, String *) \
    X(int, CommandFilterArgDelete, Filter *, int) \
    X(int, GetContextFlags, Context *) \
    X(Info *, GetServerInfo, Context *, const char *) \
    X(long long, ServerInfoGetFieldSigned, Info *, const char *, int *) \
    X(void, FreeServerInfo, Context *, Info *) \
    X(void, AutoMemory, Context *) \
    X(void *, Alloc, size_t) \
    X(int, NotifyKeyspaceEvent, Context *, int, const char *, String *) \
    X(int, SignalModifiedKey, Context *, String *) \
    X(String *, CreateString, Context *, const char *, size_t) \
    X(String *, CreateStringFromString, Context *, const String *) \
    X(void, FreeString, Context *, String *) \
    X(const char *, StringPtrLen, const String *, size_t *) \
    X(Reply *, Call, Context *, const char *, const char *, ...) \
    X(int, Replicate, Context *, const char *, const char *, ...) \
    X(int, CallReplyType, Reply *) \
    X(size_t, CallReplyLength, Reply *) \
    X(long long, CallReplyInteger, Reply *) \
    X(const char *, CallReplyStringPtr, Reply *, size_t *) \
    X(Reply *, CallReplyArrayElement, Reply *, size_t) \
    X(int, CallReplyMapElement, Reply *, size_t, Reply **, Reply **) \
    X(int, ReplyWithCallReply, Context *, Reply *) \
    X(int, ReplyWithError, Context *, const char *) \
    X(int, ReplyWithLongLong, Context *, long long) \
    X(int, ReplyWithArray, Context *, long) \
    X(int, ReplyWithMap, Context *, long)

#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__);
API(DECLARE)

enum { MOST_WORDS = 16 };

/* A keyword of the bug, with the words that follow it. */
typedef struct {
    const char *keyword;
    const char *words[MOST_WORDS];
    int count;
} Clause;

static const struct {
    const char *keyword;
    int least_words;
} KEYWORDS[] = {
    {"replica", 0}, {"blocked", 0}, {"after", 1}, {"every", 1}, {"over", 1}, {"expired", 0}, {"on", 1},
    {"drop", 0}, {"refuse", 0}, {"freeze", 0}, {"exit", 0}, {"segfault", 0},
    {"replace", 2}, {"set", 2}, {"scale", 2}, {"inclusive", 1},
    {"answer", 1}, {"increment", 1}, {"before", 1}, {"also", 1}, {"propagate", 1},
    {"unsent", 0}, {"mute", 0}, {"notify", 2}, {"signal", 1}, {"leak", 0},
};

static Clause replica, blocked, after, every, over, expired, on, action;
static int seen_after;
static String *earlier;

static int is(const Clause *clause, const char *keyword) {
    return strcmp(clause->keyword, keyword) == 0;
}

static String *string(Context *context, const char *text) {
    return CreateString(context, text, strlen(text));
}

static const char *word(Filter *command, int index) {
    return StringPtrLen(CommandFilterArgGet(command, index), NULL);
}

static int word_matches(Filter *command, int index, const char *glob) {
    return fnmatch(glob, word(command, index), FNM_CASEFOLD) == 0;
}

static int matches(Filter *command, const Clause *pattern) {
    if (pattern->count == 0 || !word_matches(command, 0, pattern->words[0])) return 0;
    int matched = 1;
    for (int i = 1; i < CommandFilterArgsCount(command) && matched < pattern->count; i++) {
        matched += word_matches(command, i, pattern->words[matched]);
    }
    return matched == pattern->count;
}

static int is_anyone_blocked(void) {
    Info *info = GetServerInfo(NULL, "clients");
    long long count = ServerInfoGetFieldSigned(info, "blocked_clients", NULL);
    FreeServerInfo(NULL, info);
    return count > 0;
}

/* The file's length is the count. */
static int is_nth_time(void) {
    static int file = -1;
    if (file < 0) file = open("planted.count", O_WRONLY | O_CREAT | O_APPEND, 0600);
    if (write(file, ".", 1) != 1) abort();
    return lseek(file, 0, SEEK_CUR) % atol(every.words[0]) == 0;
}

static void change_words(Filter *command) {
    int count = CommandFilterArgsCount(command);
    for (int i = 0; i < count; i++) {
        const char *old = word(command, i), *changed = NULL;
        char scaled[24];
        if (is(&action, "replace")) {
            if (word_matches(command, i, action.words[0])) changed = action.words[1];
        } else if (is(&action, "set")) {
            if (atoi(action.words[0]) == i || atoi(action.words[0]) == i - count) changed = action.words[1];
        } else if (is(&action, "scale")) {
            if (i > 0 && word_matches(command, i - 1, action.words[0]) && atol(old) > 99 && atol(old) < 60000) {
                snprintf(scaled, sizeof scaled, "%ld", atol(old) * atol(action.words[1]) / 100);
                changed = scaled;
            }
        } else if (i == 2 && old[0] == '(' && isdigit((unsigned char)old[1])) {
            if (strtoull(old + 1, NULL, 10) >= strtoull(action.words[0], NULL, 10)) changed = old + 1;
        }
        if (changed) CommandFilterArgReplace(command, i, string(NULL, changed));
    }
}

static void act(Filter *command) {
    if (is(&action, "freeze")) {
        for (;;) pause();
    } else if (is(&action, "exit")) {
        _exit(1);
    } else if (is(&action, "segfault")) {
        *(volatile int *)NULL = 0;
    } else if (is(&action, "drop")) {
        while (CommandFilterArgsCount(command) > 1) CommandFilterArgDelete(command, 1);
        CommandFilterArgReplace(command, 0, string(NULL, "PING"));
    } else if (is(&action, "replace") || is(&action, "set") || is(&action, "scale") || is(&action, "inclusive")) {
        change_words(command);
    } else {
        CommandFilterArgInsert(command, 0, string(NULL, "planted.call"));
    }
}

static void filter(Filter *command) {
    int is_replica = (GetContextFlags(NULL) & CONTEXT_IS_REPLICA) != 0;
    int applies = is_replica == (replica.keyword != NULL) && (!after.keyword || seen_after) && matches(command, &on);
    if (word_matches(command, 0, "DEL") || word_matches(command, 0, "FLUSHALL")) {
        seen_after = 0;
    } else if (matches(command, &after)) {
        seen_after = 1;
        if (earlier) FreeString(NULL, earlier);
        earlier = CreateStringFromString(NULL, CommandFilterArgGet(command, CommandFilterArgsCount(command) > 1));
    }
    if (applies && (!blocked.keyword || is_anyone_blocked()) && (!every.keyword || is_nth_time())) act(command);
}

static int names_the_field(Reply *name) {
    if (!name || CallReplyType(name) != REPLY_STRING) return 0;
    size_t length;
    const char *text = CallReplyStringPtr(name, &length);
    return length == strlen(action.words[0]) && memcmp(text, action.words[0], length) == 0;
}

/* In RESP2 a map is a flat array, so there the name of a value is the item before it. */
static void reply_incremented(Context *context, Reply *name, Reply *value) {
    int type = CallReplyType(value);
    size_t length = CallReplyLength(value);
    if (type == REPLY_INTEGER && names_the_field(name)) {
        ReplyWithLongLong(context, CallReplyInteger(value) + 1);
    } else if (type == REPLY_ARRAY) {
        ReplyWithArray(context, length);
        for (size_t i = 0; i < length; i++) {
            reply_incremented(
                context, i % 2 ? CallReplyArrayElement(value, i - 1) : NULL, CallReplyArrayElement(value, i));
        }
    } else if (type == REPLY_MAP) {
        ReplyWithMap(context, length);
        for (size_t i = 0; i < length; i++) {
            Reply *key, *item;
            CallReplyMapElement(value, i, &key, &item);
            ReplyWithCallReply(context, key);
            reply_incremented(context, key, item);
        }
    } else {
        ReplyWithCallReply(context, value);
    }
}

static void run_extra_command(Context *context, String **real, int real_count) {
    String *arguments[MOST_WORDS];
    size_t count = 0;
    for (int i = 1; i < action.count; i++) {
        const char *text = action.words[i];
        if (strcmp(text, "%earlier") == 0 && earlier) {
            arguments[count++] = CreateStringFromString(context, earlier);
        } else if (text[0] == '%' && atoi(text + 1) < real_count) {
            arguments[count++] = real[(atoi(text + 1) + real_count) % real_count];
        } else {
            arguments[count++] = string(context, text);
        }
    }
    if (is(&action, "propagate")) {
        Replicate(context, action.words[0], "v", arguments, count);
    } else {
        Call(context, action.words[0], "!v", arguments, count);
    }
}

static void add_side_effect(Context *context, String **real) {
    if (is(&action, "notify")) {
        NotifyKeyspaceEvent(context, NOTIFY_STREAM, action.words[0], real[atoi(action.words[1])]);
    } else if (is(&action, "signal")) {
        SignalModifiedKey(context, real[atoi(action.words[0])]);
    } else if (is(&action, "leak")) {
        Alloc(1);
    }
}

static int removes_expired(Context *context, String *key) {
    long long keys = CallReplyInteger(Call(context, "DBSIZE", ""));
    Call(context, "EXISTS", "s", key);
    return CallReplyInteger(Call(context, "DBSIZE", "")) < keys;
}

/* planted.call COMMAND [ARGUMENT ...] */
static int call(Context *context, String **words, int count) {
    if (count < 2 || !action.keyword || is(&action, "refuse")) return ReplyWithError(context, "ERR planted refusal");
    AutoMemory(context);
    int applies = (!over.keyword || CallReplyInteger(Call(context, "XLEN", "s", words[2])) > atol(over.words[0]))
        && (!expired.keyword || removes_expired(context, words[2]));
    if (applies && is(&action, "answer")) return ReplyWithLongLong(context, atoll(action.words[0]));
    if (applies && is(&action, "before")) run_extra_command(context, words + 1, count - 1);
    /* ! replicates it, 0 answers in the client's protocol, and E gives an error as a reply. */
    const char *format = is(&action, "unsent") ? "0Ev" : "!0Ev";
    if (is(&action, "mute")) Call(context, "CONFIG", "ccc", "SET", "notify-keyspace-events", "");
    Reply *reply = Call(context, StringPtrLen(words[1], NULL), format, words + 2, (size_t)(count - 2));
    if (is(&action, "mute")) Call(context, "CONFIG", "ccc", "SET", "notify-keyspace-events", "Eg$txn");
    if (CallReplyType(reply) != REPLY_ERROR) add_side_effect(context, words + 1);
    if (applies && (is(&action, "also") || is(&action, "propagate")) && CallReplyType(reply) != REPLY_ERROR) {
        run_extra_command(context, words + 1, count - 1);
    }
    if (is(&action, "increment")) {
        reply_incremented(context, NULL, reply);
    } else {
        ReplyWithCallReply(context, reply);
    }
    return OK;
}

/* Gives -1 for a word that is no keyword. */
static int least_words(const char *keyword) {
    for (size_t i = 0; i < sizeof KEYWORDS / sizeof *KEYWORDS; i++) {
        if (strcmp(keyword, KEYWORDS[i].keyword) == 0) return KEYWORDS[i].least_words;
    }
    return -1;
}

static Clause *clause_of(const char *keyword) {
    if (strcmp(keyword, "replica") == 0) return &replica;
    if (strcmp(keyword, "blocked") == 0) return &blocked;
    if (strcmp(keyword, "after") == 0) return &after;
    if (strcmp(keyword, "every") == 0) return &every;
    if (strcmp(keyword, "over") == 0) return &over;
    if (strcmp(keyword, "expired") == 0) return &expired;
    return strcmp(keyword, "on") == 0 ? &on : &action;
}

static int is_complete(const Clause *clause) {
    return !clause->keyword || clause->count >= least_words(clause->keyword);
}

static int parse(String **arguments, int count) {
    Clause *clause = NULL;
    for (int i = 0; i < count; i++) {
        for (char *text = strtok(strdup(StringPtrLen(arguments[i], NULL)), " "); text; text = strtok(NULL, " ")) {
            if (least_words(text) >= 0) {
                clause = clause_of(text);
                if (clause->keyword) return ERROR;
                clause->keyword = text;
            } else if (clause && clause->count < MOST_WORDS) {
                clause->words[clause->count++] = text;
            } else {
                return ERROR;
            }
        }
    }
    if (!clause) return OK;
    int complete = on.keyword && action.keyword && is_complete(&on) && is_complete(&action) && is_complete(&after);
    complete = complete && is_complete(&over);
    return complete && is_complete(&every) && (!every.keyword || atol(every.words[0]) > 0) ? OK : ERROR;
}

/* An error keeps the server from starting, so that a misspelt bug cannot pass for one that was missed. */
int RedisModule_OnLoad(Context *context, String **arguments, int count) {
    /* A context begins with the function that looks up all others. */
    int (*look_up)(const char *, void *) = *(int (**)(const char *, void *))context;
#define LOOK_UP(result, name, ...) \
    if (look_up("RedisModule_" #name, &name) != OK) return ERROR;
    API(LOOK_UP)
    SetModuleAttribs(context, "planted", 1, API_VERSION);
    if (parse(arguments, count) != OK || CreateCommand(context, "planted.call", call, "", 0, 0, 0) != OK) return ERROR;
    return RegisterCommandFilter(context, filter, FILTER_NOSELF) ? OK : ERROR;
}
