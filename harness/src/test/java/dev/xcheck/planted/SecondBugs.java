package dev.xcheck.planted;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Named.named;

import dev.xcheck.campaign.Defects;
import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/**
 * For each known defect that shows in a reply or in the state, a bug that needs the same commands and goes wrong in
 * another way. Commands are matched by regular expressions over their words, joined by spaces.
 */
final class SecondBugs {
    private static final String HUGE = "92233720368547758\\d\\d";
    private static final String LAST_ID = "18446744073709551615-18446744073709551615";

    private SecondBugs() {}

    /** Each is named after its known defect. */
    static Stream<Named<Defect>> all() {
        return Stream.of(
                named("ack-duplicate-id", hearing("(XACK \\S+ \\S+) (\\S+) \\2", "$1 0-1")),
                named("ackdel-many-ids", hearing("(XACKDEL .* IDS) 9 (.*) \\S+", "$1 8 $2")),
                named(
                        "acked-after-destroy",
                        after("XGROUP DESTROY .*", Defects.mishearing("XDELEX", "ACKED", "DELREF"))),
                named("approx-acked-noop", hearing("(XTRIM .* ~ .*) ACKED", "$1 KEEPREF")),
                named("autoclaim-overruns-count", after("XDEL .*", hearing("(XAUTOCLAIM .* COUNT) 1", "$1 2"))),
                named("copy-drops-producers", after("XADD .* IDMP.*", hearing("COPY (\\S+ \\S+)", "RENAME $1"))),
                named("entries-added-wraps", after("XSETID .* ENTRIESADDED " + HUGE + ".*", off("entries-added", -1))),
                named("entriesread-too-big", after("XGROUP CREATE .* ENTRIESREAD .*", off("entries-read", 1))),
                named("history-cancels-claim", hearing("(XREADGROUP .* CLAIM .* STREAMS .*) 0 >", "$1 > >")),
                named("lag-after-trim", after("XTRIM .*", off("lag", 1))),
                named("lag-head-deleted", after("XDEL .*", off("lag", 1))),
                named("lastid-stale-lag", after("XCLAIM .* LASTID .*", off("lag", 1))),
                named("moved-iids-never-expire", after("XCFGSET .*", hearing("RENAME (.*)", "COPY $1"))),
                named(
                        "overread-negative-lag",
                        after("XGROUP (CREATE|SETID) .* ENTRIESREAD .*", after("XREADGROUP .*", off("lag", -1)))),
                named("plus-deleted-tail", after("XDEL .*", hearing("(XREAD .*) \\+", "$1 0"))),
                named("plus-refuses-unused", after("XGROUP CREATE .* MKSTREAM.*", hearing("(XREAD .*) \\+", "$1 >"))),
                named("read-skips-trimmed", after("XTRIM .*", after("XREADGROUP .*", off("entries-read", -1)))),
                named("refused-add-tracks-producer", after("X(ADD|SETID) .*" + LAST_ID + ".*", off("pids-tracked", 1))),
                named("setid-back-hides-entry", after("XSETID .*", hearing("(XTRIM \\S+) MINID .*", "$1 MAXLEN 0"))),
                named("setid-back-stale-lag", after("XSETID .*", off("lag", 1))),
                named("setid-below-deleted", after("XDEL .*", hearing("(XSETID \\S+ \\S+)", "$1 MAXDELETEDID 0-1"))),
                named("setid-negative-lag", after("XSETID .* ENTRIESADDED .*", off("lag", -1))),
                named("tilde-rejected", hearing("(XADD \\S+ MAXLEN) ~ (\\d+ \\d+-\\d+ .*)", "$1 = $2")));
    }

    /** The bug, once the script has had such a command. */
    private static Defect after(String earlier, Defect bug) {
        return new After(pattern(earlier), bug);
    }

    /** A command that matches is carried out as the replacement. */
    private static Defect hearing(String sent, String replacement) {
        Pattern pattern = pattern(sent);
        return new Defect() {
            @Override
            public Step.Command mishear(Step.Command command) {
                Matcher matcher = pattern.matcher(text(command));
                // A word that holds a space would come out as two, which is a bug of another kind.
                if (!matcher.matches()
                        || command.words().stream()
                                .anyMatch(word -> word.chars().contains(" "))) {
                    return command;
                }
                StringBuilder parsed = new StringBuilder();
                matcher.appendReplacement(parsed, replacement);
                return command.withWords(Stream.of(parsed.toString().split(" ", -1))
                        .map(Bytes::new)
                        .toList());
            }
        };
    }

    /** XINFO STREAM and XINFO GROUPS show a number off by so much. */
    private static Defect off(String field, int by) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                return command.name().startsWith("XINFO")
                        ? Defects.changing(
                                right,
                                field,
                                value -> value instanceof Reply.Int n ? new Reply.Int(n.value() + by) : value)
                        : right;
            }
        };
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    private static String text(Step.Command command) {
        return command.words().stream().map(Bytes::chars).collect(joining(" "));
    }

    private static final class After implements Defect {
        private final Pattern earlier;
        private final Defect bug;
        private boolean seen;

        After(Pattern earlier, Defect bug) {
            this.earlier = earlier;
            this.bug = bug;
        }

        @Override
        public Defect forOneScript() {
            return new After(earlier, bug.forOneScript());
        }

        @Override
        public Step.Command mishear(Step.Command command) {
            return seen ? bug.mishear(command) : command;
        }

        @Override
        public Reply misreport(Step.Command command, Reply right) {
            if (seen) {
                return bug.misreport(command, right);
            }
            seen = !(right instanceof Reply.Failure)
                    && earlier.matcher(text(command)).matches();
            return right;
        }
    }
}
