package dev.xcheck.check;

import dev.xcheck.finding.Shape;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The commands of a trace that a server carried out, those in transactions too, in order. */
record History(List<Done> commands) {
    /** {@code reply} is a nil for a command that blocked. */
    record Done(Step.Command command, Shape shape, Reply reply) {
        boolean is(String name) {
            return shape.command().equals(name);
        }

        List<Bytes> keys() {
            return command.words(Role.KEY);
        }

        boolean has(String keyword) {
            return shape.keywords().contains(keyword);
        }

        /** The ID of the entry for which the command had an idempotent ID remembered. */
        Optional<StreamId> remembered() {
            if (is("XIDMPRECORD")) {
                return command.words(Role.ID).stream().findFirst().flatMap(id -> StreamId.parse(id, 0));
            }
            return (has("IDMP") || has("IDMPAUTO")) && reply instanceof Reply.Bulk
                    ? Optional.of(Snapshot.toId(reply))
                    : Optional.empty();
        }

        boolean names(Role role, Reply name) {
            return name instanceof Reply.Bulk bulk && command.words(role).contains(bulk.value());
        }
    }

    static History of(Trace trace) {
        List<Done> done = new ArrayList<>();
        Map<Integer, List<Step.Command>> queued = new HashMap<>();
        for (int i = 0; i < trace.exchanges().size(); i++) {
            if (trace.script().steps().get(i) instanceof Step.Command command) {
                Reply reply = trace.exchanges().get(i).reply().orElse(Reply.Nil.ARRAY);
                List<Step.Command> waiting = queued.computeIfAbsent(command.client(), client -> new ArrayList<>());
                if (reply.equals(Reply.Status.QUEUED)) {
                    waiting.add(command);
                } else if (command.name().equals("EXEC")) {
                    for (int n = 0; n < Math.min(waiting.size(), reply.items().size()); n++) {
                        done.add(new Done(
                                waiting.get(n),
                                Shape.of(waiting.get(n)),
                                reply.items().get(n)));
                    }
                } else if (command.name().equals("MULTI") && reply.equals(Reply.Status.OK)) {
                    waiting.clear();
                } else {
                    done.add(new Done(command, Shape.of(command), reply));
                }
            }
        }
        done.removeIf(one -> one.reply() instanceof Reply.Failure);
        return new History(done);
    }

    /** The key, and those that it has been renamed or copied from or to. */
    Set<Bytes> kin(Bytes key) {
        Set<Bytes> kin = new HashSet<>(Set.of(key));
        List<List<Bytes>> moves =
                Stream.concat(all("RENAME"), all("COPY")).map(Done::keys).toList();
        for (int known = 0; known < kin.size(); ) {
            known = kin.size();
            moves.stream().filter(keys -> !Collections.disjoint(keys, kin)).forEach(kin::addAll);
        }
        return kin;
    }

    /** Without the commands that name only other keys. */
    History about(Set<Bytes> keys) {
        return new History(commands.stream()
                .filter(done -> done.keys().isEmpty() || !Collections.disjoint(done.keys(), keys))
                .toList());
    }

    Stream<Done> all(String name) {
        return commands.stream().filter(done -> done.is(name));
    }

    Stream<StreamId> remembered() {
        return commands.stream().flatMap(done -> done.remembered().stream());
    }

    boolean has(String keyword) {
        return commands.stream().anyMatch(done -> done.has(keyword));
    }

    /** The commands after the first of this name. */
    History after(String name) {
        return new History(commands.stream().dropWhile(done -> !done.is(name)).toList());
    }
}
