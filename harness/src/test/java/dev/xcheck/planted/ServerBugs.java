package dev.xcheck.planted;

import static dev.xcheck.planted.ServerBug.in82;
import static dev.xcheck.planted.ServerBug.in88;
import static org.junit.jupiter.api.Named.named;

import dev.xcheck.check.CheckKind;
import dev.xcheck.target.run.ServerTarget;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Bugs that only a real server can have: in a copy, in a blocked reader, or in staying up. */
final class ServerBugs {
    private ServerBugs() {}

    /** The default gate once passed each of these. */
    static Stream<ServerBug> onceMissed() {
        return Stream.of(
                in82("blocked on * freeze").withShortTimeout(),
                in82("on *SYNC refuse").withShortTimeout(),
                in82("after XSETID on XTRIM * MINID * also XTRIM %1 MAXLEN 0"),
                in82("replica on XDELEX DELREF replace DELREF KEEPREF"),
                in88("after XTRIM MINID on DUMP segfault"),
                in82("every 5000 on XADD * * * * also XTRIM %1 MAXLEN 0"),
                in82("every 5000 on XADD freeze").withShortTimeout());
    }

    /**
     * Each command that a primary sends, lost and altered. Reads and XAUTOCLAIM arrive as XCLAIM and XGROUP SETID. A
     * lost MULTI, or a lost RESTORE of a key's own dump, leaves the replica as it should be.
     */
    static Stream<ServerBug> inReplication() {
        Stream<ServerBug> both = Stream.of(
                        lostAndAltered(ServerBug::in82, "XADD", "set -1 altered"),
                        lostAndAltered(ServerBug::in82, "XTRIM", "replace MAXLEN MINID"),
                        lostAndAltered(ServerBug::in82, "XDEL", "set -1 0-1"),
                        lostAndAltered(ServerBug::in82, "XDELEX", "set -1 0-1"),
                        lostAndAltered(ServerBug::in82, "XACKDEL", "set -1 0-1"),
                        lostAndAltered(ServerBug::in82, "XACK", "set -1 0-1"),
                        lostAndAltered(ServerBug::in82, "XCLAIM", "set 3 altered"),
                        lostAndAltered(ServerBug::in82, "XSETID", "set 2 99999999999999-0"),
                        lostAndAltered(ServerBug::in82, "XGROUP CREATE", "set 4 0-1"),
                        lostAndAltered(ServerBug::in82, "XGROUP SETID", "set 4 0-1"),
                        lostAndAltered(ServerBug::in82, "XGROUP DESTROY", "set 3 altered"),
                        lostAndAltered(ServerBug::in82, "XGROUP CREATECONSUMER", "set 4 altered"),
                        lostAndAltered(ServerBug::in82, "XGROUP DELCONSUMER", "set 1 CREATECONSUMER"),
                        lostAndAltered(ServerBug::in82, "DEL", "set 1 altered"),
                        lostAndAltered(ServerBug::in82, "RENAME", "set 0 COPY"),
                        lostAndAltered(ServerBug::in82, "COPY", "set 0 RENAME"),
                        lostAndAltered(ServerBug::in82, "SET", "set 0 DEL"),
                        lostAndAltered(ServerBug::in88, "XNACK", "replace FAIL FATAL"),
                        lostAndAltered(ServerBug::in88, "XCFGSET", "set -1 7"),
                        lostAndAltered(ServerBug::in88, "XIDMPRECORD", "set -1 0-1"))
                .flatMap(Function.identity());
        return Stream.concat(
                both,
                Stream.of(
                        in82("replica on FLUSHALL drop"),
                        in82("replica on RESTORE set 0 DEL"),
                        in82("replica on EXEC drop").withShortTimeout(),
                        in82("replica on EXEC set 0 DISCARD")));
    }

    /** Bugs that change no reply and no state, by the check that must see them. */
    static Map<CheckKind, List<ServerBug>> inSideEffects() {
        return Map.of(
                CheckKind.EVENTS,
                        List.of(
                                in82("on XDEL * * mute"),
                                in82("on XGROUP DELCONSUMER * * * mute"),
                                in82("on XADD * MAXLEN * * * * notify xtrim 1"),
                                in82("on XTRIM * MINID * notify xtrim 1"),
                                in88("on XCFGSET * * * notify xsetid 1"),
                                in82("on PERSIST * mute")),
                CheckKind.INVALIDATION,
                        List.of(
                                in82("on XLEN * signal 1"),
                                in82("on XPENDING * * signal 1"),
                                in82("on XTRIM * MAXLEN * signal 1"),
                                in82("on XREVRANGE * * * signal 1"),
                                in82("on COPY * * signal 1"),
                                in82("on CLIENT TRACKING REDIRECT drop")),
                CheckKind.PROPAGATION,
                        List.of(
                                in82("on XSETID * * unsent"),
                                in82("on XAUTOCLAIM * * * * * JUSTID unsent"),
                                in82("on XLEN * propagate XDEL %1 0-1"),
                                in82("on XGROUP CREATE * * * propagate XGROUP SETID %2 %3 $"),
                                in88("on XNACK * * SILENT * * * unsent"),
                                in82("on PEXPIRE * * propagate PERSIST %1")),
                CheckKind.KEYS,
                        List.of(
                                in82("on COMMAND GETKEYSANDFLAGS XACKDEL set 3 other"),
                                in82("on COMMAND GETKEYSANDFLAGS XCLAIM set 2 XPENDING"),
                                in82("on COMMAND GETKEYSANDFLAGS XREAD COUNT set 2 XLEN"),
                                in82("on COMMAND INFO XAUTOCLAIM set 2 XRANGE"),
                                in82("on COMMAND INFO XPENDING set 2 XACK")),
                CheckKind.MEMORY,
                        List.of(
                                in82("on XGROUP DELCONSUMER * * * leak"),
                                in82("on XAUTOCLAIM * * * * * JUSTID leak"),
                                in82("on XADD * NOMKSTREAM * * * leak"),
                                in88("on XCFGSET * * * leak"),
                                in82("blocked on XGROUP DESTROY * * leak"),
                                in82("on MEMORY USAGE answer 500"),
                                in88("after COPY on MEMORY USAGE t answer 99999")));
    }

    /** Bugs in times to live, and in commands that a script calls. */
    static Stream<ServerBug> inExpiryAndScripts() {
        return Stream.of(
                in82("on XTRIM * * * also PERSIST %1"),
                in82("on COPY * * also PERSIST %2"),
                in82("on RENAME * * also PERSIST %2"),
                in82("on PEXPIREAT GT replace GT XX"),
                in82("replica on PEXPIREAT drop"),
                in82("expired on XDEL * * answer 1"),
                in88("expired on XNACK * * * * * * answer 1"),
                in82("expired on XADD * * * * before XADD %1 0-1 f v"),
                in82("on EVAL XREADGROUP BLOCK segfault"),
                in82("on EVAL XACK set -1 0-1"),
                in82("on FCALL xcheck_resp3 XRANGE set -1 0-1"));
    }

    /** Bugs in other databases, in a server that has taken over, and in a cluster. */
    static Stream<ServerBug> inOtherPlaces() {
        return Stream.of(
                in82("on MOVE * * before XTRIM %1 MAXLEN 1"),
                in82("on SWAPDB * * unsent"),
                in82("replica on SELECT 1 drop"),
                in82("blocked on BITOP OR * * before UNLINK %2"),
                in82("after REPLICAOF NO on XGROUP CREATE * * * also XTRIM %2 MAXLEN 0"),
                in82("after CONFIG SET appendfsync always on XACK * * * also CONFIG SET appendonly no"),
                in82("on MIGRATE KEYS before XTRIM %-1 MAXLEN 1"),
                in82("on RESTORE-ASKING set 2 0"));
    }

    /** Timers that act too early or too late. */
    static Stream<ServerBug> inTimers() {
        return Stream.of(
                in82("on XREAD BLOCK scale BLOCK 50"),
                in82("on XREAD BLOCK scale BLOCK 200"),
                in82("on XREADGROUP COUNT BLOCK scale BLOCK 50"),
                in82("after RENAME on XREADGROUP BLOCK scale BLOCK 200"),
                in88("after RESTORE on XREADGROUP BLOCK CLAIM scale CLAIM 50"),
                in88("after COPY on XREADGROUP BLOCK CLAIM scale CLAIM 400"));
    }

    /** Answers that go wrong only once a stream has been loaded or moved in memory. */
    static Stream<ServerBug> afterLoads() {
        return Stream.of(
                in88("after RESTORE on XREADGROUP COUNT CLAIM 3600000 replace 3600000 0"),
                in88("after REPLICAOF NO on XADD IDMP replace 0 other"),
                in82("after DEBUG RELOAD on XPENDING IDLE 3600000 set 4 0"),
                in82("after DEBUG LOADAOF on XDELEX ACKED replace ACKED KEEPREF"),
                in82("on XACK old*0 segfault"));
    }

    /** Bugs past the limits that commands set themselves. */
    static Stream<ServerBug> inLargeStreams() {
        return Stream.of(
                in82("over 10000 on XTRIM * MAXLEN ~ * also XTRIM %1 MAXLEN 0"),
                in82("over 10000 on XADD * MINID ~ * * * * also XTRIM %1 MAXLEN 0"),
                in88("over 10000 on XTRIM * MINID * before XDEL %1 1-0"),
                in82("over 1000 on XAUTOCLAIM * * * * * before XGROUP DELCONSUMER %1 %2 c"));
    }

    /** Invalid commands that are accepted. */
    static Stream<ServerBug> inSyntax() {
        return Stream.of(
                in82("on XACK text set 1 missing"),
                in88("on XIDMPRECORD text set 1 missing"),
                in82("on XCLAIM RETRYCOUNT x replace x 1"),
                in82("on PEXPIREAT NX LT replace LT NX"));
    }

    /** The probe of each capability, hung and exited. A restart begins with SAVE. */
    static Stream<ServerBug> inTrials() {
        return Stream.of(
                        hungAndExited("on HELLO 3"),
                        hungAndExited("on CONFIG SET stream-node-max-entries 2"),
                        hungAndExited("on CONFIG SET activedefrag yes"),
                        hungAndExited("blocked on CLIENT LIST"),
                        hungAndExited("on DEBUG RELOAD"),
                        hungAndExited("on SAVE"),
                        hungAndExited("on RESTORE"),
                        hungAndExited("on DEBUG LOADAOF"),
                        hungAndExited("on BGREWRITEAOF"),
                        hungAndExited("on PSYNC"))
                .flatMap(Function.identity());
    }

    /** Each is named after a known defect, needs the commands which that needs, and goes wrong in another way. */
    static Stream<Named<ServerBug>> besideKnownDefects() {
        String emptiesTheCopy = " propagate XTRIM %1 MAXLEN 0";
        return Stream.of(
                named("acked-after-destroy", in82("after XGROUP DESTROY on XDELEX * ACKED * * *" + emptiesTheCopy)),
                named(
                        "aged-record-wakes-nobody",
                        in88("after XREADGROUP BLOCK CLAIM on XCLAIM IDLE replace IDLE RETRYCOUNT")),
                named("swap-unsignalled", in82("after SWAPDB on XLEN * signal 1")),
                named(
                        "swapped-iids-never-expire",
                        in88("after XCFGSET IDMP-DURATION on SWAPDB * * before XCFGSET %earlier IDMP-DURATION 7")),
                named("sweep-misses-slot-stats", in88("after XADD IDMP* on DEL * before COPY %1 {x}other")),
                named("delref-misses-slot-stats", in88("after XDELEX DELREF on DEL * before COPY %1 {x}other")),
                named("migration-drops-dangling", in88("after CLUSTER MIGRATION IMPORT on XGROUP CREATE set 4 0-1")),
                named("emptied-node-lost-in-migration", in88("after XTRIM MINID on CLUSTER SYNCSLOTS exit")),
                named(
                        "wrapped-count-stops-migration",
                        new ServerBug(
                                "valkey-9.1.0",
                                "after CLUSTER SYNCSLOTS on XGROUP CREATE refuse",
                                ServerTarget.TIMEOUT)),
                named("far-deadline-lost-in-migration", in82("after PEXPIREAT on MIGRATE KEYS before UNLINK %-1")),
                named("approx-maxlen-missent", in88("on XTRIM * MAXLEN ~ ACKED" + emptiesTheCopy)),
                named("approx-minid-missent", in88("on XADD * MINID ~ * DELREF" + emptiesTheCopy)),
                named("delref-dangling-unsent", in82("replica on XDELEX DELREF drop")),
                named("duplicate-count-unsent", in88("on XADD * IDMP* * * *" + emptiesTheCopy)),
                named(
                        "duplicate-added-in-aof",
                        in88("after XCFGSET IDMP-DURATION on XADD * IDMPAUTO * * * * propagate XADD %1 * f v")),
                named("emptied-node-unloadable", in88("after XTRIM MINID on RESTORE exit")),
                named("emptied-node-unsent", in82("replica on XTRIM MINID drop")),
                named(
                        "expired-retry-lost-in-aof",
                        in88("after XCFGSET IDMP-DURATION on XADD * IDMP* * * *" + emptiesTheCopy)),
                named("exact-trim-keeps-limit", in82("on XTRIM * * ~ * LIMIT * propagate XTRIM %1 LIMIT 1")),
                named(
                        "future-id-delays-expiry",
                        in88("after XCFGSET IDMP-DURATION on XADD * IDMP* * * * also XCFGSET %1 IDMP-DURATION 7")),
                named("group-changes-unsignalled", in82("after XACK on XLEN * signal 1")),
                named("name-taken-for-streams", in82("on COMMAND GETKEYSANDFLAGS XREADGROUP NOACK set -2 other")),
                named("idle-claimer-unsent", in82("on XCLAIM * * * * * propagate XGROUP DELCONSUMER %1 %2 %3")),
                named(
                        "idle-reader-unsent",
                        in82("after XREADGROUP on XGROUP CREATECONSUMER * * * propagate XGROUP DELCONSUMER %2 %3 %4")),
                named("node-bytes-lowered", in82("after XADD on CONFIG SET stream-node-max-bytes segfault")),
                named(
                        "rewrite-drops-dangling",
                        in82("after XDEL on BGREWRITEAOF before XTRIM %earlier MAXLEN 0 DELREF")),
                named(
                        "rewrite-drops-producers",
                        in88("after XADD IDMP* on BGREWRITEAOF before XCFGSET %earlier IDMP-MAXSIZE 7")),
                named(
                        "rewrite-drops-wrapped-group",
                        in82(
                                "after XSETID ENTRIESADDED 92233720368547758?? on BGREWRITEAOF before XTRIM %earlier MAXLEN 0")),
                named(
                        "wrapped-entries-read-unsent",
                        in82(
                                "after XSETID ENTRIESADDED 92233720368547758?? on XGROUP CREATE * * * propagate XGROUP DESTROY %2 %3")),
                named("timeout-starts-again", in82("on XREADGROUP BLOCK 1000 replace 1000 100")),
                named(
                        "wrapped-count-unsent",
                        in82("after XSETID ENTRIESADDED 92233720368547758?? on XADD * * * *" + emptiesTheCopy)));
    }

    private static Stream<ServerBug> lostAndAltered(Function<String, ServerBug> in, String command, String change) {
        return Stream.of("drop", change).map(action -> in.apply("replica on " + command + " " + action));
    }

    private static Stream<ServerBug> hungAndExited(String when) {
        return Stream.of(in82(when + " freeze").withShortTimeout(), in82(when + " exit"));
    }
}
