package dev.xcheck.tools.explain;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.List;

/** Puts replies in words. */
final class ReplyMeaning {
    private ReplyMeaning() {}

    /** @param queued the commands that it runs, if it is an EXEC */
    static List<String> of(Step.Command command, Reply reply, List<Step> queued) {
        if (reply instanceof Reply.Failure failure) {
            return List.of(ofError(failure));
        } else if (reply.equals(Reply.Status.QUEUED)) {
            return List.of("Queued: the command runs at EXEC.");
        } else if (command.name().equals("EXEC")) {
            return ofTransaction(reply, queued);
        }
        return command.name().startsWith("X")
                ? StreamReplyMeaning.of(command, reply)
                : List.of(ofKeyCommand(command.name(), reply));
    }

    static String ofBlocking(int client) {
        return "None yet. Client " + client + " waits until another client gives it something to read, or until"
                + " enough time has passed with !wait.";
    }

    static List<String> ofWaking(WokenClient woken, Step step) {
        if (woken.reply() instanceof Reply.Failure failure) {
            return List.of("The wait ends with an error. " + ofError(failure));
        } else if (!(woken.reply() instanceof Reply.Nil)) {
            return StreamReplyMeaning.ofRead(woken.reply());
        } else if (step instanceof Step.Command command && command.client() == woken.client()) {
            return List.of("A blocked client cannot send a command, so its read is taken to have timed out. To serve"
                    + " it instead, send the command from another client: start the line with @"
                    + (woken.client() == 1 ? 2 : 1) + ".");
        }
        return List.of("The wait is over, and nothing came.");
    }

    private static String ofError(Reply.Failure failure) {
        return switch (failure.code()) {
            case "NOGROUP" -> "The stream or the group does not exist. XGROUP CREATE makes a group.";
            case "BUSYGROUP" -> "The stream has a group of that name already.";
            case "WRONGTYPE" -> "The key holds another type of value than the command works on.";
            case "EXECABORT" -> "The transaction is dropped, and none of its commands runs.";
            case "UNBLOCKED" -> "The reader is not served.";
            default -> "The command is refused.";
        };
    }

    private static List<String> ofTransaction(Reply reply, List<Step> queued) {
        if (reply instanceof Reply.Nil) {
            return List.of("None of the queued commands has run.");
        }
        List<String> lines = new ArrayList<>(
                List.of("The transaction ran " + TextFormat.count(reply.items().size(), "command") + "."));
        for (int i = 0; i < Math.min(queued.size(), reply.items().size()); i++) {
            if (queued.get(i) instanceof Step.Command command) {
                lines.add((i + 1) + ") " + command.name() + ": "
                        + String.join(" ", of(command, reply.items().get(i), List.of())));
            }
        }
        return lines;
    }

    private static String ofKeyCommand(String name, Reply reply) {
        long number = reply instanceof Reply.Int integer ? integer.value() : 0;
        return switch (name) {
            case "DEL", "UNLINK" -> "Deleted " + TextFormat.count(number, "key") + ".";
            case "EXISTS" -> "Found " + TextFormat.count(number, "key") + ".";
            case "TYPE" -> reply.toString().equals("none") ? "There is no such key." : "The key holds a " + reply + ".";
            case "COPY" -> number == 1 ? "Copied." : "Not copied: the source is missing, or the destination exists.";
            case "MOVE" -> number == 1 ? "Moved." : "Not moved: the key is missing here, or exists there.";
            case "MULTI" -> "A transaction is open: commands are queued until EXEC.";
            case "DISCARD" -> "The queued commands are dropped.";
            case "WATCH" -> "The next EXEC runs only if these keys have not changed.";
            case "CLIENT UNBLOCK" -> number == 1 ? "The client's wait is ended." : "That client is not blocked.";
            case "EXPIRE", "PEXPIRE", "EXPIREAT", "PEXPIREAT" ->
                number == 1 ? "The expiry is set." : "Not set: the key is missing, or the condition does not hold.";
            case "PERSIST" -> number == 1 ? "The key no longer expires." : "The key is missing, or had no expiry.";
            case "TTL" -> ofExpiry(number, "in " + number + " s");
            case "PTTL" -> ofExpiry(number, "in " + number + " ms");
            case "EXPIRETIME" -> ofExpiry(number, "at Unix time " + number + " s");
            case "PEXPIRETIME" -> ofExpiry(number, "at Unix time " + number + " ms");
            case "BITOP" -> "The result has " + TextFormat.count(number, "byte") + ".";
            case "SUNIONSTORE" -> "The result has " + TextFormat.count(number, "member") + ".";
            default -> "Done.";
        };
    }

    private static String ofExpiry(long number, String when) {
        return number == -2
                ? "There is no such key."
                : number == -1 ? "The key never expires." : "The key expires " + when + ".";
    }
}
