package dev.xcheck.tools.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.script.syntax.TimeRole;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Counts idle times in hours, which no replay takes: the least threshold of the log becomes one hour, the next two, and
 * so on. Just before a command takes or lists a record for being idle, an XCLAIM makes it so.
 */
final class IdleTimes implements Timing {
    private static final long HOUR = 3_600_000;
    private static final Set<String> AGEING = Set.of("IDLE", "TIME");

    private record Idle(Bytes key, Bytes group, PendingEntry record) {}

    private final Model model;
    private final NavigableMap<Long, Long> hours = new TreeMap<>();

    IdleTimes(Model model, List<SourcedStep> steps) {
        this.model = model;
        steps.stream()
                .flatMapToLong(one -> thresholds(one.step()))
                .distinct()
                .sorted()
                .forEach(threshold -> hours.put(threshold, (hours.size() + 1) * HOUR));
    }

    private static LongStream thresholds(Step step) {
        return step instanceof Step.Command command
                ? command.times(TimeRole.MIN_IDLE).filter(millis -> millis > 0)
                : LongStream.empty();
    }

    @Override
    public Rewrite before(List<Step> unit, long now) {
        if (hours.isEmpty()) {
            return (command, reply, first) -> command;
        }
        List<Idle> idle = unit.stream()
                .filter(step -> thresholds(step).findAny().isPresent())
                .flatMap(step -> idle((Step.Command) step, now))
                .distinct()
                .toList();
        return (command, reply, first) -> {
            Set<Reply> shown = idle.isEmpty() || thresholds(command).findAny().isEmpty()
                    ? Set.of()
                    : reply.stream().flatMap(IdleTimes::values).collect(toSet());
            idle.stream()
                    .filter(one -> shown.contains(one.record().idReply())
                            && command.keys().contains(one.key())
                            && command.words(Role.GROUP).contains(one.group()))
                    .forEach(one -> first.accept(ageing(one, now)));
            return inHours(command);
        };
    }

    /** The oldest first. A record whose entry is gone needs no age, and XCLAIM would drop it. */
    private Stream<Idle> idle(Step.Command command, long now) {
        KeyspaceView keyspace = model.in(model.databaseOf(0)).keyspace();
        return command.keys().stream()
                .flatMap(key -> command.words(Role.GROUP).stream().flatMap(name -> {
                    StreamView stream = keyspace.streamOrEmpty(key);
                    return Stream.<GroupView>ofNullable(stream.groups().get(name))
                            .flatMap(group -> group.claimOrder().stream())
                            .filter(record -> !record.isOwnerless()
                                    && record.idle(now) >= hours.firstKey()
                                    && stream.entries().containsKey(record.id()))
                            .map(record -> new Idle(key, name, record));
                }));
    }

    private Step ageing(Idle idle, long now) {
        PendingEntry record = idle.record();
        return Step.Command.of(
                "XCLAIM",
                idle.key(),
                idle.group(),
                requireNonNull(record.owner()),
                0,
                record.id(),
                "IDLE",
                hours.floorEntry(record.idle(now)).getValue(),
                "JUSTID");
    }

    /** A record that the command ages itself stays fresh, until its age counts. */
    private Step.Command inHours(Step.Command command) {
        List<Bytes> words = new ArrayList<>(command.words());
        for (int at = words.size() - 1; at > 0; at--) {
            Optional<TimeRole> role = command.spec().timeAt(command.words(), at);
            OptionalLong millis = role.isPresent() && command.roles().get(at) == Role.NUMBER
                    ? words.get(at).integer()
                    : OptionalLong.empty();
            if (millis.isPresent() && role.get() == TimeRole.MIN_IDLE) {
                words.set(at, Bytes.of(hours.getOrDefault(millis.getAsLong(), millis.getAsLong())));
            } else if (millis.isPresent() && AGEING.contains(words.get(at - 1).keyword())) {
                words.subList(at - 1, at + 1).clear();
                at--;
            }
        }
        return words.equals(command.words()) ? command : command.withWords(words);
    }

    private static Stream<Reply> values(Reply reply) {
        return reply instanceof Reply.Bulk
                ? Stream.of(reply)
                : reply.items().stream().flatMap(IdleTimes::values);
    }
}
