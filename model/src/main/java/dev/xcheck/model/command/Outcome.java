package dev.xcheck.model.command;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Mark;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * All that one command brings about.
 *
 * @param reply empty if the client is now blocked
 * @param woken the other clients that got a reply, in order of serving
 * @param marks the rules that were met on the way
 */
public record Outcome(Optional<Reply> reply, List<Wake> woken, Set<Mark> marks) {}
