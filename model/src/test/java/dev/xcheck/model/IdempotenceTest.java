package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Protocol;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class IdempotenceTest {
    private final Session session = new Session(Session.NEWEST, Protocol.RESP2);

    @Test
    void aRetryGetsTheFirstIdAndNeitherAddsNorTrims() {
        session.run("""
        XADD s IDMP p a * f v => 1000-0
        XADD s IDMP q a * f v => 1000-1
        XDEL s 1000-0
        XADD s MAXLEN 0 IDMP p a * f other => 1000-0
        XLEN s => 1
        """);
        assertThat(counters()).containsExactly("2", "2", "2", "1");
    }

    @Test
    void anAutomaticIidIgnoresOnlyTheOrderOfFields() {
        session.run("""
        XADD s IDMPAUTO p * a 1 b 2 => 1000-0
        XADD s IDMPAUTO p * b 2 a 1 => 1000-0
        XADD s IDMPAUTO p * a 2 b 1 => 1000-1
        XADD s IDMPAUTO p * a 1 b 2 b 2 => 1000-2
        """);
    }

    @Test
    void aProducerKeepsItsNewestUntilASettingReallyChanges() {
        session.run("""
        XADD s 1 f v; XCFGSET s IDMP-MAXSIZE 2
        XADD s IDMP p a * f v; XADD s IDMP p b * f v; XADD s IDMP p a * f v; XADD s IDMP p c * f v
        XCFGSET s IDMP-MAXSIZE 2 IDMP-DURATION 100
        XADD s IDMP p b * f v => 1000-1
        XADD s IDMP p a * f v => 1000-3
        XCFGSET s IDMP-DURATION 5
        """);
        assertThat(counters()).containsExactly("0", "0", "4", "2");
    }

    @Test
    void anExpiredPairGoesWithASweepOrElseOnceItIsOverdue() {
        session.run("XADD s 1 f v; XCFGSET s IDMP-DURATION 1; XADD s IDMP p a * f v");
        session.at(1500).run("XADD s IDMP p b * f v");
        assertThat(session.model.timer().expiries(2499)).containsExactly(2000L);
        session.model.timer().sweep(2499);
        session.model.timer().dropOverdue(4499);
        session.at(4499).run("XADD s IDMP p b * f v => 1500-0; XADD s IDMP p a * f v => 4499-0");
        session.model.timer().dropOverdue(4500);
        session.at(4500).run("XADD s IDMP p b * f v => 4500-0");
    }

    @Test
    void aLiveEntryCanBeGivenAnIidAfterwards() {
        session.run("""
        XIDMPRECORD s p a 1 => !ERR no such key
        XADD s 1 f v; XADD s 2 f v
        XIDMPRECORD s p a 3 => !ERR No such message in stream
        XIDMPRECORD s p a 1 => OK; XIDMPRECORD s p a 1 => OK
        XIDMPRECORD s p a 2 => !ERR IID already exists for this producer with a different stream ID
        XADD s IDMP p a * f v => 1-0
        """);
        assertThat(counters()).containsExactly("1", "1", "1", "1");
    }

    @Test
    void badOptionsAreRefused() {
        session.run("""
        XADD s IDMP p a 5-* f v => !ERR syntax error, IDMP/IDMPAUTO can be used only with auto-generated IDs
        XADD s IDMP p a IDMPAUTO p * f v => !ERR syntax error, IDMP/IDMPAUTO specified multiple times
        XCFGSET s => !ERR no such key
        XADD s 1 f v
        XCFGSET s => !ERR At least one parameter must be specified
        XCFGSET s IDMP-MAXSIZE 10001 => !ERR IDMP-MAXSIZE must be between 1 and 10000 entries
        XCFGSET s IDMP-DURATION 1 IDMP-DURATION 1 => !ERR IDMP-DURATION specified multiple times
        """);
        new Session().run("XADD s IDMP p a * f v => !ERR Invalid stream ID specified as stream command argument");
    }

    private List<String> counters() {
        return Stream.of("pids-tracked", "iids-tracked", "iids-added", "iids-duplicates")
                .map(name -> session.field("XINFO STREAM s", name))
                .toList();
    }
}
