package dev.xcheck.script;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The commands that scripts may hold, and which word of each is a key, an ID or an option. */
public final class CommandSpecs {
    private static final String POLICIES = "KEEPREF, DELREF, ACKED";
    private static final String TRIM = "MAXLEN number, MINID id, LIMIT number, " + POLICIES;

    /** See {@link CommandSpec#parse} for the notation. */
    private static final Map<String, CommandSpec> TABLE = table(
            "XADD key | NOMKSTREAM, IDMPAUTO producer, IDMP producer iid, " + TRIM + " | id | field value",
            "XTRIM key | " + TRIM,
            "XDEL key | | | id",
            "XDELEX key | IDS id_count, " + POLICIES + " | | id",
            "XACKDEL key group | IDS id_count, " + POLICIES + " | | id",
            "XLEN key",
            "XRANGE key id id | COUNT number",
            "XREVRANGE key id id | COUNT number",
            "XREAD | COUNT number, BLOCK number, CLAIM number, GROUP group consumer, NOACK, STREAMS",
            "XREADGROUP | COUNT number, BLOCK number, CLAIM number, GROUP group consumer, NOACK, STREAMS",
            "XACK key group | | | id",
            "XNACK key group | FAIL, SILENT, FATAL, RETRYCOUNT number, FORCE, IDS id_count | | id",
            "XPENDING key group | IDLE number | id id number consumer",
            "XCLAIM key group consumer number"
                    + " | IDLE number, TIME number, RETRYCOUNT number, FORCE, JUSTID, LASTID id | | id",
            "XAUTOCLAIM key group consumer number id | COUNT number, JUSTID",
            "XSETID key id | ENTRIESADDED number, MAXDELETEDID id",
            "XCFGSET key | IDMP-DURATION number, IDMP-MAXSIZE number",
            "XIDMPRECORD key producer iid id",
            "XGROUP CREATE key group id | MKSTREAM, ENTRIESREAD number",
            "XGROUP SETID key group id | ENTRIESREAD number",
            "XGROUP DESTROY key group",
            "XGROUP CREATECONSUMER key group consumer",
            "XGROUP DELCONSUMER key group consumer",
            "XGROUP HELP",
            "XINFO STREAM key | FULL, COUNT number",
            "XINFO GROUPS key",
            "XINFO CONSUMERS key group",
            "XINFO HELP",
            "DEL | | | key",
            "EXISTS | | | key",
            "TYPE key",
            "RENAME key key",
            "COPY key key | REPLACE",
            "SET key value",
            "FLUSHALL",
            "MULTI",
            "EXEC",
            "DISCARD",
            "WATCH | | | key",
            "UNWATCH",
            "CONFIG SET | | | setting number",
            "CLIENT UNBLOCK number | TIMEOUT, ERROR");

    private static final Set<String> CONTAINERS = Set.of("XGROUP", "XINFO", "CONFIG", "CLIENT");

    private CommandSpecs() {}

    private static Map<String, CommandSpec> table(String... rows) {
        Map<String, CommandSpec> table = new LinkedHashMap<>();
        for (String row : rows) {
            CommandSpec syntax = CommandSpec.parse(row);
            table.put(syntax.name(), syntax);
        }
        return Collections.unmodifiableMap(table);
    }

    /** The names of all commands, in the table's order. */
    public static Set<String> commands() {
        return TABLE.keySet();
    }

    /** The keywords of a command's options. */
    public static List<String> options(String command) {
        CommandSpec syntax = TABLE.get(command);
        return syntax == null ? List.of() : List.copyOf(syntax.options().keySet());
    }

    /** How many words follow one of a command's {@link #options}. */
    public static int arguments(String command, String option) {
        return requireNonNull(requireNonNull(TABLE.get(command)).options().get(option))
                .size();
    }

    /** The name in upper case. With a subcommand that is missing or unknown it is the first word alone. */
    static String name(List<Bytes> words) {
        String first = words.get(0).keyword();
        if (words.size() > 1 && CONTAINERS.contains(first)) {
            String both = first + " " + words.get(1).keyword();
            return TABLE.containsKey(both) ? both : first;
        }
        return first;
    }

    /** One role for each word. */
    public static List<Role> roles(List<Bytes> words) {
        CommandSpec syntax = TABLE.get(name(words));
        if (syntax != null) {
            return syntax.rolesOf(words);
        }
        List<Role> roles = new ArrayList<>(Collections.nCopies(words.size(), Role.STRAY));
        roles.set(0, Role.NAME);
        return roles;
    }

    /** Whether a command of the table, whose words have these roles, lacks arguments or has a word out of place. */
    public static boolean isMalformed(String command, List<Role> roles) {
        CommandSpec syntax = TABLE.get(command);
        return syntax != null && (syntax.isShort(roles) || roles.contains(Role.STRAY));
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

    public static List<Bytes> keys(Step step) {
        if (step instanceof Step.Command command) {
            return command.words(Role.KEY);
        }
        return step instanceof Step.Restore restore ? List.of(restore.key()) : List.of();
    }
}
