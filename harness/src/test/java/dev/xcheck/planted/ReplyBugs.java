package dev.xcheck.planted;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Named.named;

import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.Role;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Each field of each reply that the model gives to a sample script: dropped, changed, moved and renamed. */
final class ReplyBugs {
    /** Lists have two items, so that their order can go wrong. Of commands with the same options, the last counts. */
    static final Script SAMPLE = Script.of(
                    "CONFIG SET stream-node-max-entries 3",
                    "XADD s 1-0 f v",
                    "XADD s 2-0 f v",
                    "XADD s 3-0 f v",
                    "XADD s 4-0 f v",
                    "XADD s 5-0 f v",
                    "XADD s 6-0 f v",
                    "XCFGSET s IDMP-MAXSIZE 5",
                    "XIDMPRECORD s p i 6-0",
                    "XGROUP CREATE s g 0",
                    "XGROUP CREATE s h 0",
                    "XGROUP SETID s h 1-0",
                    "XGROUP CREATECONSUMER s g d",
                    "XREADGROUP GROUP g c COUNT 2 STREAMS s >",
                    "XREADGROUP GROUP g d CLAIM 0 STREAMS s >",
                    "XCLAIM s g c 0 1-0 2-0",
                    "XCLAIM s g c 0 1-0 2-0 JUSTID",
                    "XLEN s",
                    "XRANGE s - +",
                    "XREVRANGE s + -",
                    "XREAD STREAMS s 0",
                    "XPENDING s g",
                    "XPENDING s g IDLE 0 - + 10",
                    "XINFO STREAM s",
                    "XINFO STREAM s FULL COUNT 0",
                    "XINFO GROUPS s",
                    "XINFO CONSUMERS s g",
                    "XINFO HELP",
                    "XGROUP HELP",
                    "XAUTOCLAIM s g c 0 5-0 JUSTID",
                    "XDEL s 1-0 2-0",
                    "XAUTOCLAIM s g c 0 0",
                    "XNACK s g FAIL IDS 1 3-0",
                    "XACK s g 3-0",
                    "XACKDEL s g IDS 2 4-0 9-0",
                    "XDELEX s IDS 2 5-0 9-0",
                    "XTRIM s MAXLEN 1",
                    "XSETID s 9-0",
                    "XGROUP DELCONSUMER s g c",
                    "XGROUP DESTROY s h",
                    "COPY s t",
                    "RENAME t u",
                    "TYPE u",
                    "EXISTS u",
                    "EXPIRE u 1000",
                    "PEXPIRE u 2000000",
                    "TTL u",
                    "PTTL u",
                    "EXPIREAT u 9000000000",
                    "PEXPIREAT u 9000000001000",
                    "EXPIRETIME u",
                    "PEXPIRETIME u",
                    "PERSIST u",
                    "COPY u v",
                    "UNLINK v",
                    "DEL u",
                    "SET t v",
                    "WATCH s",
                    "UNWATCH",
                    "MULTI",
                    "DISCARD",
                    "MULTI",
                    "XLEN s",
                    "TYPE s",
                    "EXEC",
                    "FLUSHALL")
            .withProtocol(Protocol.RESP3);

    private ReplyBugs() {}

    static Stream<Named<Defect>> all() {
        return sampleReplies().entrySet().stream().flatMap(sample -> bugsIn(sample.getKey(), sample.getValue()));
    }

    /** By the {@link #form} of their commands. */
    static Map<String, Reply> sampleReplies() {
        List<Trace.Exchange> exchanges = PlantedTarget.with().run(SAMPLE).exchanges();
        List<Step.Command> commands = SAMPLE.commands().toList();
        Map<String, Reply> replies = new LinkedHashMap<>();
        for (int i = 0; i < commands.size(); i++) {
            Reply reply = exchanges.get(i).reply().orElseThrow();
            if (!reply.equals(Reply.Status.QUEUED)) {
                replies.put(form(commands.get(i)), reply);
            }
        }
        return replies;
    }

    /** A scalar becomes another of its type, and an ID stays an ID. An aggregate stays as it is. */
    static Reply changed(Reply reply) {
        if (reply instanceof Reply.Int number) {
            return new Reply.Int(number.value() + 1);
        } else if (reply instanceof Reply.Bulk bulk) {
            return new Reply.Bulk(new Bytes("1" + bulk.value().chars()));
        } else if (reply instanceof Reply.Status status) {
            return new Reply.Status(new Bytes("1" + status.text().chars()));
        }
        return reply instanceof Reply.Nil ? new Reply.Int(0) : reply;
    }

    /** An edit that leaves the sample as it is, such as a swap of equal values, may be no bug and is left out. */
    private static Stream<Named<Defect>> bugsIn(String form, Reply sample) {
        Stream<Named<UnaryOperator<Reply>>> ofWhole =
                Stream.of(named("reply dropped", reply -> Reply.Nil.BULK), named("reply changed", ReplyBugs::changed));
        return Stream.concat(ofWhole, ReplyField.allIn(sample).flatMap(ReplyBugs::editsOf))
                .filter(edit -> !edit.getPayload().apply(sample).equals(sample))
                .map(edit -> named(form + ": " + edit.getName(), misreporting(form, edit.getPayload())));
    }

    private static Stream<Named<UnaryOperator<Reply>>> editsOf(ReplyField field) {
        int width = field.inMap() ? 2 : 1;
        UnaryOperator<Reply> dropped = reply -> field.edit(
                reply, (items, at) -> items.subList(at + 1 - width, at + 1).clear());
        UnaryOperator<Reply> changed = reply -> field.edit(reply, (items, at) -> items.set(at, changed(items.get(at))));
        UnaryOperator<Reply> moved = reply -> field.edit(reply, (items, at) -> {
            if (at + width < items.size()) {
                Collections.rotate(items.subList(at + 1 - width, at + 1 + width), width);
            }
        });
        UnaryOperator<Reply> renamed = reply ->
                field.inMap() ? field.edit(reply, (items, at) -> items.set(at - 1, changed(items.get(at - 1)))) : reply;
        return Stream.of(
                named(field.name() + " dropped", dropped),
                named(field.name() + " changed", changed),
                named(field.name() + " moved", moved),
                named(field.name() + " renamed", renamed));
    }

    private static Defect misreporting(String form, UnaryOperator<Reply> edit) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                boolean ran = !(right instanceof Reply.Failure) && !right.equals(Reply.Status.QUEUED);
                return ran && form.startsWith(command.name()) && form.equals(form(command)) ? edit.apply(right) : right;
            }
        };
    }

    /** The name and the options, which together decide what fields the reply has. */
    private static String form(Step.Command command) {
        return command.name()
                + command.words(Role.OPTION).stream()
                        .map(option -> " " + option.keyword())
                        .sorted()
                        .collect(joining());
    }
}
