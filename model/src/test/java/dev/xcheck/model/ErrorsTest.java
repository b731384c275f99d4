package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.reply.Protocol;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ErrorsTest {
    /** Most of these commands have two faults, and show which one wins. The key {@code text} holds a string. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            XADD text LIMIT 1 x f v                  | Invalid stream ID
            XADD text LIMIT 1 * f                    | without specifying a trimming strategy
            XADD text LIMIT 0 * f v                  | without the special ~ option
            XADD text 0-0 f v f                      | wrong number of arguments for 'xadd'
            XADD text 0-0 f v                        | must be greater than 0-0
            XADD text NOMKSTREAM * f v               | WRONGTYPE
            XADD s ACKED ACKED * f v                 | Invalid stream ID
            XTRIM text MAXLEN 1 MINID x              | not compatible
            XTRIM text LIMIT 0                       | must be called with a trimming strategy
            XTRIM s MAXLEN ~                         | not an integer
            XTRIM s MAXLEN -1                        | The MAXLEN argument must be >= 0.
            XRANGE text x (0-0                       | Invalid stream ID
            XREVRANGE text (0-0 - COUNT x            | invalid end ID
            XDEL text x                              | WRONGTYPE
            XDEL s 1 x                               | Invalid stream ID
            XDELEX text IDS 0 1                      | WRONGTYPE
            XDELEX none IDS x 1                      | must be a positive integer
            XDELEX s IDS 2 1                         | must match the number of arguments
            XDELEX s IDS 2 1 ACKED                   | Invalid stream ID
            XACKDEL s g ACKED IDS 1 1 ACKED          | syntax error
            XREAD NOACK STREAMS s                    | only supported by XREADGROUP
            XREAD BLOCK -1 STREAMS s                 | timeout is negative
            XREAD STREAMS s s 0                      | Unbalanced 'xread'
            XREAD STREAMS s text > 0                 | The > ID can be specified only
            XREADGROUP COUNT 1 NOACK STREAMS s >     | Missing GROUP option
            XREADGROUP GROUP g c STREAMS s none > x  | No such key 'none' or consumer group 'g' in XREADGROUP
            XREADGROUP GROUP g c STREAMS s +         | The + ID is meaningless
            XGROUP CREATE none g x                   | requires the key to exist
            XGROUP CREATE none g x MKSTREAM          | Invalid stream ID
            XGROUP CREATE s g 0                      | BUSYGROUP
            XGROUP SETID text g 0 ENTRIESREAD -2     | must be positive or -1
            xgroup setid s g 0 MKSTREAM              | number of arguments for 'setid'. Try XGROUP HELP.
            XGROUP SETID s h x                       | No such consumer group 'h' for key name 's'
            XGROUP DESTROY s                         | wrong number of arguments for 'xgroup
            XSETID none 1 MAXDELETEDID 2             | smaller than the provided max_deleted_entry_id
            XSETID s 1 ENTRIESADDED 0                | smaller than the target stream top item
            XSETID s 2 ENTRIESADDED 1                | smaller than the target stream length
            XPENDING text g x x x                    | not an integer
            XPENDING s g IDLE 1 - +                  | syntax error
            XCLAIM s h c x 1                         | NOGROUP
            XCLAIM s g c 0 1 FORCE 2                 | Unrecognized XCLAIM option '2'
            XAUTOCLAIM text g c 0 - COUNT x          | COUNT must be > 0
            XINFO STREAM none x                      | no such key
            XINFO NOTHING                            | unknown subcommand 'NOTHING'. Try XINFO HELP.
            COPY s s                                 | are the same
            CONFIG SET stream-node-max-entries x     | must be a plain number
            XNOTHING a b                             | unknown command 'XNOTHING', with args beginning with: 'a' 'b'
            """)
    void theFirstFaultIsReportedAndNothingChanges(String command, String error) {
        Session session = Session.withEntries(2, 100).run("XGROUP CREATE s g 0; SET text v");
        String before = session.send("XINFO STREAM s FULL");

        assertThat(session.send(command)).startsWith("!").contains(error);
        assertThat(session.send("XINFO STREAM s FULL")).isEqualTo(before);
        session.run("EXISTS none => 0");
    }

    @Test
    void aMissingKeyOrGroupIsAnsweredBeforeIdsAreParsed() {
        Session.withEntries(1, 100).run("""
                XDEL none x           => 0
                XACK s g x            => 0
                XDELEX none IDS 2 x y => [-1 -1]
                XACKDEL s g IDS 1 x   => [-1]
                """);
    }

    @Test
    void withoutDeletePoliciesTheirWordsMeanNothing() {
        new Session(
                        Session.INTENDED.with(Feature.DELETE_POLICIES, false).with(Feature.TRIM_POLICIES, false),
                        Protocol.RESP2)
                .run("""
                XTRIM s MAXLEN 0 ACKED => !ERR syntax error
                XADD s ACKED * f v     => !ERR Invalid stream ID specified as stream command argument
                """);
    }
}
