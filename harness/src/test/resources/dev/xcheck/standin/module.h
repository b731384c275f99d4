/*
 * What the stand-ins share. Each is a module that makes a stock server act as a later release is reported to:
 *
 *   cc -shared -fPIC -o redis.so redis.c
 *   redis-server --loadmodule ./redis.so VERSION [BUG]
 *
 * A command filter sends some commands through the module command `stand-in`, which calls the real ones.
 */
#define _GNU_SOURCE
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

typedef struct Context Context;
typedef struct Filter Filter;
typedef struct Reply Reply;
typedef struct String String;
typedef int Command(Context *, String **, int);

enum { OK = 0, ERROR = 1, FILTER_NOSELF = 1, UNBLOCK_DELETED = 1 };
enum { DENY_BLOCKING = 1 << 21, RESP3 = 1 << 22 };
enum { NOTIFY_GENERIC = 1 << 2, NOTIFY_STREAM = 1 << 10, NOTIFY_LOADED = 1 << 12 };
enum { REPLY_STRING = 0, REPLY_ERROR = 1, REPLY_INTEGER = 2, REPLY_ARRAY = 3, REPLY_MAP = 5 };

/* Each is RedisModule_NAME in the modules API reference. */
#define API(X) \
    X(void, SetModuleAttribs, Context *, const char *, int, int) \
    X(int, CreateCommand, Context *, const char *, Command *, const char *, int, int, int) \
    X(void *, GetCommand, Context *, const char *) \
    X(int, SetCommandInfo, void *, const void *) \
    X(void *, RegisterCommandFilter, Context *, void (*)(Filter *), int) \
    X(int, CommandFilterArgsCount, Filter *) \
    X(String *, CommandFilterArgGet, Filter *, int) \
    X(int, CommandFilterArgInsert, Filter *, int, String *) \
    X(int, SubscribeToKeyspaceEvents, Context *, int, int (*)(Context *, int, const char *, String *)) \
    X(int, SignalModifiedKey, Context *, String *) \
    X(void *, BlockClientOnKeysWithFlags, Context *, Command *, Command *, void *, long long, String **, int, void *, int) \
    X(void *, GetBlockedClientPrivateData, Context *) \
    X(String *, GetBlockedClientReadyKey, Context *) \
    X(int, GetContextFlags, Context *) \
    X(void, AutoMemory, Context *) \
    X(void *, PoolAlloc, Context *, size_t) \
    X(String *, CreateString, Context *, const char *, size_t) \
    X(String *, CreateStringFromString, Context *, const String *) \
    X(String *, CreateStringFromCallReply, Reply *) \
    X(const char *, StringPtrLen, const String *, size_t *) \
    X(int, StringToLongLong, const String *, long long *) \
    X(int, StringCompare, const String *, const String *) \
    X(Reply *, Call, Context *, const char *, const char *, ...) \
    X(int, Replicate, Context *, const char *, const char *, ...) \
    X(int, CallReplyType, Reply *) \
    X(size_t, CallReplyLength, Reply *) \
    X(long long, CallReplyInteger, Reply *) \
    X(const char *, CallReplyStringPtr, Reply *, size_t *) \
    X(const char *, CallReplyProto, Reply *, size_t *) \
    X(Reply *, CallReplyArrayElement, Reply *, size_t) \
    X(int, CallReplyMapElement, Reply *, size_t, Reply **, Reply **) \
    X(int, ReplyWithCallReply, Context *, Reply *) \
    X(int, ReplyWithError, Context *, const char *) \
    X(int, ReplyWithLongLong, Context *, long long) \
    X(int, ReplyWithString, Context *, String *) \
    X(int, ReplyWithCString, Context *, const char *) \
    X(int, ReplyWithNullArray, Context *) \
    X(int, ReplyWithArray, Context *, long) \
    X(int, ReplyWithMap, Context *, long)

#define DECLARE(result, name, ...) static result (*name)(__VA_ARGS__);
API(DECLARE)

/* Flags of Call: 0 answers in the client's protocol, E gives an error as a reply, and ! propagates. */
#define AS_IT_CAME(context, words, count) Call(context, text(words[0]), "!0Ev", words + 1, (size_t)(count - 1))
#define ITEM CallReplyArrayElement
#define LAST_ID "18446744073709551615-18446744073709551615"

static const char *version, *bug;

/* The stand-in's own parts. `words` begin with the name of the real command. */
static int intercepts(Filter *command);
static int run(Context *context, String **words, int count);

static const char *text(const String *word) {
    return StringPtrLen(word, NULL);
}

static int is(const String *word, const char *keyword) {
    return strcasecmp(text(word), keyword) == 0;
}

static int has_bug(const char *name) {
    return strcmp(bug, name) == 0;
}

/* Whether the command has this name, and words enough for a transaction to queue it. */
static int is_command(Filter *command, const char *name, int least_words) {
    size_t length;
    StringPtrLen(CommandFilterArgGet(command, 0), &length);
    return is(CommandFilterArgGet(command, 0), name) && length == strlen(name)
        && CommandFilterArgsCount(command) >= least_words;
}

static int has_word(Filter *command, const char *keyword) {
    for (int i = 1; i < CommandFilterArgsCount(command); i++) {
        if (is(CommandFilterArgGet(command, i), keyword)) return 1;
    }
    return 0;
}

static int says(Reply *reply, const char *part) {
    size_t length;
    const char *frame = CallReplyProto(reply, &length);
    return memmem(frame, length, part, strlen(part)) != NULL;
}

static int is_error(Reply *reply) {
    return CallReplyType(reply) == REPLY_ERROR;
}

/* The value of a name in a RESP2 map, which must have it. */
static Reply *field(Reply *map, const char *name) {
    size_t i = 0;
    while (!is(CreateStringFromCallReply(ITEM(map, i)), name)) i += 2;
    return ITEM(map, i + 1);
}

static String *string_field(Reply *map, const char *name) {
    return CreateStringFromCallReply(field(map, name));
}

static int info_with_version(Context *context, String **words, int count) {
    size_t length;
    const char *real = CallReplyStringPtr(Call(context, "INFO", "v", words + 1, (size_t)(count - 1)), &length);
    /* xcheck takes the last line of a name. */
    char *changed = PoolAlloc(context, length + 64);
    sprintf(changed, "%.*s%s_version:%s\r\n", (int)length, real, PRODUCT, version);
    return ReplyWithCString(context, changed);
}

static int stand_in(Context *context, String **words, int count) {
    AutoMemory(context);
    return (is(words[1], "INFO") ? info_with_version : run)(context, words + 1, count - 1);
}

static void filter(Filter *command) {
    if (intercepts(command) || (is_command(command, "INFO", 2) && has_word(command, "server"))) {
        CommandFilterArgInsert(command, 0, CreateString(NULL, "stand-in", strlen("stand-in")));
    }
}

static int load(Context *context, String **arguments, int count) {
    /* A context begins with the function that looks up all others. */
    int (*look_up)(const char *, void *) = *(int (**)(const char *, void *))context;
#define LOOK_UP(result, name, ...) \
    if (look_up("RedisModule_" #name, &name) != OK) return ERROR;
    API(LOOK_UP)
    SetModuleAttribs(context, "stand-in", 1, 1);
    version = strdup(text(arguments[0]));
    bug = count > 1 ? strdup(text(arguments[1])) : "";
    RegisterCommandFilter(context, filter, FILTER_NOSELF);
    return CreateCommand(context, "stand-in", stand_in, "allow-loading", 0, 0, 0);
}
