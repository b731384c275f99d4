package dev.xcheck.check.invariant;

import dev.xcheck.check.StreamSnapshot;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** One command on one stream, with the server's dumps of that stream before and after it. */
record StateTransition(Step.Command command, Reply reply, StreamSnapshot before, StreamSnapshot after) {
    boolean is(String... commands) {
        return !isRefused() && List.of(commands).contains(command.name());
    }

    boolean is(CommandFlag flag) {
        return !isRefused() && command.is(flag);
    }

    boolean isRefused() {
        return reply instanceof Reply.Failure;
    }

    boolean has(String option) {
        return command.has(option);
    }

    /** The value of an option, after any {@code ~} or {@code =}. */
    Optional<Bytes> valueOf(String option) {
        List<Role> roles = command.roles();
        // Of a repeated option, the last counts.
        for (int at = roles.size() - 1; at > 0; at--) {
            if (roles.get(at) == Role.OPTION && command.words().get(at).is(option)) {
                return Optional.of(command.words().get(roles.get(at + 1) == Role.OPTION ? at + 2 : at + 1));
            }
        }
        return Optional.empty();
    }

    boolean isIdempotentAdd() {
        return is("XADD") && (has("IDMP") || has("IDMPAUTO"));
    }

    /** Whether the server has counted an XADD as one that it had seen before. */
    boolean isDuplicate() {
        return isIdempotentAdd() && growth("iids-duplicates") != 0;
    }

    /** By how much one of the stream's counters has risen. */
    long growth(String counter) {
        return after.stream().number(counter).orElse(0)
                - before.stream().number(counter).orElse(0);
    }

    /** The dump of the group that the command names. */
    Optional<StreamSnapshot.Part> group(StreamSnapshot snapshot) {
        List<Bytes> named = command.words(Role.GROUP);
        return snapshot.groups().stream()
                .filter(group -> group.value("name").equals(new Reply.Bulk(named.get(named.size() - 1))))
                .findFirst();
    }

    /** The entries that were there before or that XADD made, and are not there now. */
    List<StreamId> removed() {
        List<StreamId> removed = new ArrayList<>(before.entries());
        if (is("XADD") && !isDuplicate()) {
            removed.add(StreamSnapshot.toId(reply));
        }
        if (removed.equals(after.entries())) {
            return List.of();
        }
        removed.removeAll(new HashSet<>(after.entries()));
        return removed;
    }
}
