package dev.xcheck.check;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.CommandSpecs;
import dev.xcheck.script.Role;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;

/** One command on one stream, with the server's dumps of that stream before and after it. */
record StateTransition(
        String command, List<Bytes> words, List<Role> roles, Reply reply, StreamSnapshot before, StreamSnapshot after) {
    boolean is(String... commands) {
        return !isRefused() && List.of(commands).contains(command);
    }

    boolean isRefused() {
        return reply instanceof Reply.Failure;
    }

    boolean has(String option) {
        return indexOf(option) >= 0;
    }

    /** The value of an option, after any {@code ~} or {@code =}. */
    Optional<Bytes> valueOf(String option) {
        int at = indexOf(option);
        return at < 0 ? Optional.empty() : Optional.of(words.get(roles.get(at + 1) == Role.OPTION ? at + 2 : at + 1));
    }

    /** Of a repeated option, the last counts. */
    private int indexOf(String option) {
        for (int i = words.size() - 1; i > 0; i--) {
            if (roles.get(i) == Role.OPTION && words.get(i).is(option)) {
                return i;
            }
        }
        return -1;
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
        List<Bytes> named = CommandSpecs.words(words, Role.GROUP);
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
