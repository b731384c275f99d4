package dev.xcheck.tools.explain;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Puts in words the reply to a stream command that has succeeded. */
final class StreamReplyMeaning {
    private StreamReplyMeaning() {}

    static List<String> of(Step.Command command, Reply reply) {
        return switch (command.name()) {
            case "XREAD", "XREADGROUP" -> ofRead(reply);
            case "XDELEX", "XACKDEL" -> ofPolicyDeletion(command, reply.items());
            case "XAUTOCLAIM" -> ofAutoClaim(reply.items());
            default -> List.of(sentence(command, reply));
        };
    }

    private static String sentence(Step.Command command, Reply reply) {
        List<Reply> items = reply.items();
        long number = number(reply);
        return switch (command.name()) {
            case "XADD" ->
                reply instanceof Reply.Nil
                        ? "Nothing is added: the stream does not exist, and NOMKSTREAM forbids making it."
                        : "The entry's ID is " + word(reply) + ".";
            case "XTRIM" -> "Trimmed " + entries(number) + ".";
            case "XDEL" -> "Deleted " + entries(number) + ".";
            case "XLEN" -> "The stream has " + entries(number) + ".";
            case "XRANGE", "XREVRANGE" -> "Found " + listed(items) + ".";
            case "XACK" -> "Acknowledged " + entries(number) + ". Only those that were pending count.";
            case "XNACK" -> "Released " + entries(number) + " for any consumer to claim.";
            case "XCLAIM" -> "Claimed " + listed(items) + ".";
            case "XPENDING" ->
                command.words(Role.ID).isEmpty()
                        ? "The group has " + entries(number(items.get(0))) + " pending. The lowest and highest IDs"
                                + " follow, and each consumer's count."
                        : "Pending: " + listed(items) + ". A row has the ID, owner, idle time and deliveries.";
            case "XGROUP CREATE" -> "The group is created.";
            case "XGROUP SETID" -> "The group's next read starts after that ID.";
            case "XGROUP DESTROY" -> number == 1 ? "The group is destroyed." : "There is no such group.";
            case "XGROUP CREATECONSUMER" -> number == 1 ? "The consumer is created." : "The consumer exists already.";
            case "XGROUP DELCONSUMER" -> "The consumer, if there was one, had " + entries(number) + " pending.";
            case "XINFO STREAM" -> "The stream's counters and contents, each after its name.";
            case "XINFO GROUPS" -> "The stream has " + TextFormat.count(items.size(), "group") + ".";
            case "XINFO CONSUMERS" -> "The group has " + TextFormat.count(items.size(), "consumer") + ".";
            case "XGROUP HELP", "XINFO HELP" -> "The server's list of subcommands.";
            default -> "Done.";
        };
    }

    static List<String> ofRead(Reply reply) {
        // RESP3 gives keys and entries in turn, and RESP2 a pair for each stream.
        List<Reply> parts = reply instanceof Reply.Pairs
                ? reply.items()
                : reply.items().stream().flatMap(pair -> pair.items().stream()).toList();
        List<String> lines = new ArrayList<>();
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            lines.add("From " + word(parts.get(i)) + ", the reader gets "
                    + listed(parts.get(i + 1).items()) + ".");
        }
        return lines.isEmpty() ? List.of("There is nothing new to read.") : lines;
    }

    private static List<String> ofPolicyDeletion(Step.Command command, List<Reply> codes) {
        boolean acknowledges = command.name().equals("XACKDEL");
        List<Bytes> ids = command.words(Role.ID);
        // If IDS is given twice, the last list counts.
        int first = Math.max(0, ids.size() - codes.size());
        return IntStream.range(first, ids.size())
                .mapToObj(i -> {
                    long code = number(codes.get(i - first));
                    return code + " for " + Abbreviations.word(ids.get(i)) + ": " + ofCode(code, acknowledges);
                })
                .toList();
    }

    private static String ofCode(long code, boolean acknowledges) {
        if (code == 1) {
            return acknowledges ? "acknowledged and deleted." : "deleted.";
        } else if (code == 2) {
            return (acknowledges ? "acknowledged, but " : "")
                    + "not deleted, since a group has yet to read or acknowledge it.";
        }
        return acknowledges ? "not pending in this group, so nothing is done." : "there is no such entry.";
    }

    private static List<String> ofAutoClaim(List<Reply> parts) {
        String cursor = word(parts.get(0));
        List<String> lines = new ArrayList<>();
        lines.add("Claimed " + listed(parts.get(1).items()) + ".");
        if (!parts.get(2).items().isEmpty()) {
            lines.add("Dropped the dangling records of " + listed(parts.get(2).items()) + ".");
        }
        lines.add(
                cursor.equals("0-0")
                        ? "The cursor 0-0 says that the scan has reached the end."
                        : "The next scan starts at " + cursor + ".");
        return lines;
    }

    /** Each item is an ID, or a list that starts with one. */
    private static String listed(List<Reply> items) {
        List<String> ids = items.stream()
                .map(item -> word(item.items().isEmpty() ? item : item.items().get(0)))
                .toList();
        return entries(ids.size()) + (ids.isEmpty() ? "" : " (" + TextFormat.list(ids) + ")");
    }

    private static String entries(long count) {
        return count == 0 ? "no entry" : count == 1 ? "1 entry" : String.format(Locale.ROOT, "%,d entries", count);
    }

    private static long number(Reply reply) {
        return reply instanceof Reply.Int integer ? integer.value() : 0;
    }

    private static String word(Reply reply) {
        return reply instanceof Reply.Bulk bulk ? Abbreviations.word(bulk.value()) : reply.toString();
    }
}
