package dev.xcheck.script.syntax;

import static dev.xcheck.script.syntax.CommandFlag.AGES_RECORDS;
import static dev.xcheck.script.syntax.CommandFlag.DELETES_ENTRIES;
import static dev.xcheck.script.syntax.CommandFlag.ID_LIST;
import static dev.xcheck.script.syntax.CommandFlag.KEEPS_RECORDS;
import static dev.xcheck.script.syntax.CommandFlag.MAKES_KEY;
import static dev.xcheck.script.syntax.CommandFlag.OF_DATABASES;
import static dev.xcheck.script.syntax.CommandFlag.OTHER_CLIENT;
import static dev.xcheck.script.syntax.CommandFlag.READ_ONLY;
import static dev.xcheck.script.syntax.CommandFlag.SERVER_WIDE;
import static dev.xcheck.script.syntax.CommandFlag.SETS_DEADLINE;
import static dev.xcheck.script.syntax.CommandFlag.SHOWS_IDLE_TIME;
import static dev.xcheck.script.syntax.CommandFlag.STORES;
import static dev.xcheck.script.syntax.CommandFlag.UNMODELLED_OPTIONS;
import static dev.xcheck.script.syntax.CommandSpec.row;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The table of the commands that scripts may hold. */
public final class CommandSpecs {
    /** What a trim or a delete does about groups. The first is the default. */
    public static final List<String> POLICIES = List.of("KEEPREF", "DELREF", "ACKED");

    private static final String TRIM = "MAXLEN number, MINID id, LIMIT number, " + String.join(", ", POLICIES);

    private static final String READ =
            "COUNT number, MAXCOUNT number, MAXSIZE number, BLOCK timeout, CLAIM min_idle, GROUP group consumer, NOACK, STREAMS";
    private static final String CLAIM = "IDLE age, TIME date, RETRYCOUNT number, FORCE, JUSTID, LASTID id";
    private static final String NACK = "FAIL, SILENT, FATAL, RETRYCOUNT number, FORCE, IDS id_count";
    private static final String ADD = "NOMKSTREAM, IDMPAUTO producer, IDMP producer iid, " + TRIM;
    private static final String EXPIRY = " key number | NX, XX, GT, LT";
    private static final String DELETE = "IDS id_count, " + String.join(", ", POLICIES);

    private static final Map<String, CommandSpec> TABLE = table(
            row(-5, "XADD key | " + ADD + " | id | field value", MAKES_KEY),
            row(-4, "XTRIM key | " + TRIM).requiring(1),
            row(-3, "XDEL key | | | id", ID_LIST, DELETES_ENTRIES),
            row(-5, "XDELEX key | " + DELETE + " | | id", ID_LIST, DELETES_ENTRIES)
                    .requiring(1),
            row(-6, "XACKDEL key group | " + DELETE + " | | id", ID_LIST, DELETES_ENTRIES)
                    .requiring(1),
            row(2, "XLEN key", READ_ONLY),
            row(-4, "XRANGE key id id | COUNT number", READ_ONLY).preferring("-", "+"),
            row(-4, "XREVRANGE key id id | COUNT number", READ_ONLY).preferring("-", "+"),
            row(-4, "XREAD | " + READ, READ_ONLY)
                    .requiring(1)
                    .preferring(0, "$")
                    .refusing("CLAIM", "GROUP", "NOACK"),
            row(-7, "XREADGROUP | " + READ, KEEPS_RECORDS).requiring(2).preferring(">", 0),
            row(-4, "XACK key group | | | id", ID_LIST),
            row(-7, "XNACK key group | " + NACK + " | | id", ID_LIST, KEEPS_RECORDS, AGES_RECORDS)
                    .requiring(2),
            row(-3, "XPENDING key group | IDLE min_idle | id id number consumer", READ_ONLY, SHOWS_IDLE_TIME)
                    .preferring("-", "+"),
            row(-6, "XCLAIM key group consumer min_idle | " + CLAIM + " | | id", ID_LIST, AGES_RECORDS),
            row(-6, "XAUTOCLAIM key group consumer min_idle id | COUNT number, JUSTID")
                    .preferring(0),
            row(-3, "XSETID key id | ENTRIESADDED number, MAXDELETEDID id"),
            row(-2, "XCFGSET key | IDMP-DURATION number, IDMP-MAXSIZE number").requiring(1),
            row(5, "XIDMPRECORD key producer iid id"),
            row(-5, "XGROUP CREATE key group id | MKSTREAM, ENTRIESREAD number", MAKES_KEY)
                    .preferring(0, "$"),
            row(-5, "XGROUP SETID key group id | ENTRIESREAD number").preferring(0, "$"),
            row(4, "XGROUP DESTROY key group"),
            row(5, "XGROUP CREATECONSUMER key group consumer"),
            row(5, "XGROUP DELCONSUMER key group consumer"),
            row(2, "XGROUP HELP", READ_ONLY),
            row(-3, "XINFO STREAM key | FULL, COUNT number", READ_ONLY),
            row(3, "XINFO GROUPS key", READ_ONLY),
            row(4, "XINFO CONSUMERS key group", READ_ONLY, SHOWS_IDLE_TIME),
            row(2, "XINFO HELP", READ_ONLY),
            row(-2, "DEL | | | key"),
            row(-2, "EXISTS | | | key", READ_ONLY),
            row(2, "TYPE key", READ_ONLY),
            row(3, "RENAME key key", MAKES_KEY, AGES_RECORDS),
            row(-3, "COPY key key | REPLACE, DB number", MAKES_KEY, AGES_RECORDS, UNMODELLED_OPTIONS),
            row(-3, "SET key value", MAKES_KEY, UNMODELLED_OPTIONS),
            row(-1, "FLUSHALL | ASYNC, SYNC", SERVER_WIDE, UNMODELLED_OPTIONS),
            row(1, "MULTI"),
            row(1, "EXEC"),
            row(1, "DISCARD"),
            row(-2, "WATCH | | | key"),
            row(1, "UNWATCH"),
            row(-4, "CONFIG SET | | | setting number", SERVER_WIDE),
            row(-3, "CLIENT UNBLOCK number | TIMEOUT, ERROR", OTHER_CLIENT),
            row(-2, "UNLINK | | | key"),
            row(-3, "PEXPIRE" + EXPIRY, SETS_DEADLINE),
            row(-3, "EXPIRE" + EXPIRY, SETS_DEADLINE),
            row(-3, "PEXPIREAT" + EXPIRY, SETS_DEADLINE),
            row(-3, "EXPIREAT" + EXPIRY, SETS_DEADLINE),
            row(2, "PERSIST key"),
            row(2, "PTTL key", READ_ONLY, SHOWS_IDLE_TIME),
            row(2, "TTL key", READ_ONLY, SHOWS_IDLE_TIME),
            row(2, "PEXPIRETIME key", READ_ONLY, SHOWS_IDLE_TIME),
            row(2, "EXPIRETIME key", READ_ONLY, SHOWS_IDLE_TIME),
            row(2, "SELECT number", OF_DATABASES),
            row(3, "MOVE key number", OF_DATABASES, AGES_RECORDS),
            row(3, "SWAPDB number number", OF_DATABASES, AGES_RECORDS),
            row(-1, "FLUSHDB | ASYNC, SYNC", OF_DATABASES),
            row(-4, "BITOP value key key", STORES, MAKES_KEY, UNMODELLED_OPTIONS),
            row(-3, "SUNIONSTORE key | | | key", STORES));

    private CommandSpecs() {}

    private static Map<String, CommandSpec> table(CommandSpec... rows) {
        Map<String, CommandSpec> table = new LinkedHashMap<>();
        for (CommandSpec row : rows) {
            table.put(row.syntax().name(), row);
        }
        return Collections.unmodifiableMap(table);
    }

    /** In the table's order. */
    public static Set<String> names() {
        return TABLE.keySet();
    }

    /** For a name that the table lacks, a row with no flags and no options. */
    public static CommandSpec of(String name) {
        return TABLE.getOrDefault(name, CommandSpec.UNKNOWN);
    }

    /** The name in upper case. With a subcommand that is missing or unknown it is the first word alone. */
    public static String name(List<Bytes> words) {
        String first = words.get(0).keyword();
        if (words.size() == 1 || TABLE.containsKey(first)) {
            return first;
        }
        String both = first + " " + words.get(1).keyword();
        return TABLE.containsKey(both) ? both : first;
    }

    /** One role for each word. */
    public static List<Role> roles(List<Bytes> words) {
        return of(name(words)).syntax().rolesOf(words);
    }

    /** The words that have the role, in order. */
    public static List<Bytes> words(List<Bytes> words, Role role) {
        List<Role> roles = roles(words);
        List<Bytes> chosen = new ArrayList<>(2);
        for (int i = 0; i < words.size(); i++) {
            if (roles.get(i) == role) {
                chosen.add(words.get(i));
            }
        }
        return chosen;
    }

    /** The words with each key changed. */
    public static List<Bytes> mapKeys(List<Bytes> words, UnaryOperator<Bytes> change) {
        List<Role> roles = roles(words);
        return IntStream.range(0, words.size())
                .mapToObj(i -> roles.get(i) == Role.KEY ? change.apply(words.get(i)) : words.get(i))
                .toList();
    }
}
