package dev.xcheck.target.run;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Capability;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepPattern;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.ServerFaultException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Observes the side effects of each step on one server, for as long as its process lives. */
final class EffectObserver implements AutoCloseable {
    private final Pipeline control;
    private final Set<Capability> observed;
    private final ChangeCounter counter = new ChangeCounter();
    /** The answer to COMMAND INFO for each name. */
    private final Map<String, Reply> flags = new HashMap<>();

    private final Set<String> asked = new HashSet<>();

    /** The forms of command that were asked about past the start of a long script, where each is asked about once. */
    private final Set<StepPattern> described = new HashSet<>();

    private @Nullable Subscriber subscriber;
    private Optional<List<Bytes>> usageQuery = Optional.empty();
    private List<Trace.Observation> usageBefore = List.of();
    private @Nullable ReplicationStream stream;

    EffectObserver(ServerSession session, Set<Capability> observed) {
        this.control = session.control();
        this.observed = observed;
        try {
            if (!observed.isEmpty()) {
                control.call("PUBLISH", StepMarker.CHANNEL, "");
            }
            if (observed.contains(Capability.EVENTS) || observed.contains(Capability.INVALIDATION)) {
                subscriber = new Subscriber(
                        session, observed.contains(Capability.EVENTS), observed.contains(Capability.INVALIDATION));
            }
            if (observed.contains(Capability.PROPAGATION)) {
                stream = new ReplicationStream(session);
            }
            if (observed.contains(Capability.KEYS)) {
                control.call("COMMAND", "GETKEYSANDFLAGS", "TYPE", "k");
            }
        } catch (ServerFaultException e) {
            close();
            throw e;
        }
    }

    /** Has the server track these keys, and discards all that has happened so far. */
    void begin(Set<Bytes> keys) {
        described.clear();
        if (observed.contains(Capability.INVALIDATION) && !keys.isEmpty()) {
            control.send(Bytes.list("EXISTS", keys), count -> {});
        }
        observe(Map.of(), discarded -> {});
    }

    /**
     * Called before a step that runs at once, in the first database. Asks how large a key is that it may trim or copy.
     */
    void before(Step step) {
        List<Bytes> keys = step.keys();
        if (observed.contains(Capability.MEMORY)
                && !keys.isEmpty()
                && (step instanceof Step.Restore
                        || (step instanceof Step.Command command
                                && (command.is(CommandFlag.DELETES_ENTRIES)
                                        || command.name().matches("XTRIM|COPY"))))) {
            usageBefore = control.observe(List.of(usage(keys.get(0))));
            usageQuery = Optional.of(usage(keys.get(keys.size() - 1)));
        }
    }

    private static List<Bytes> usage(Bytes key) {
        return Bytes.list("MEMORY", "USAGE", key, "SAMPLES", 0);
    }

    /**
     * Gives the receiver all that has happened since the last call, once the control connection has been answered.
     *
     * @param sent the commands since then, by step
     */
    void observe(Map<Integer, Step.Command> sent, Consumer<ObservedEffects> receiver) {
        if (observed.isEmpty()) {
            return;
        }
        List<ObservedEffects.CommandInfo> commands = new ArrayList<>(1);
        if (observed.contains(Capability.KEYS)) {
            sent.forEach((step, command) -> describe(step, command, commands));
        }
        List<Trace.Observation> info = control.observe(stream == null ? List.of() : List.of(ChangeCounter.QUERY));
        List<Trace.Observation> before = usageBefore;
        List<Trace.Observation> after = control.observe(usageQuery.stream().toList());
        usageQuery = Optional.empty();
        control.send(StepMarker.COMMAND, published -> {
            // Any other reply means that the connection is out of step, which the next TIME shows.
            if (!(published instanceof Reply.Int)) {
                return;
            }
            Optional<Subscriber.Heard> heard = Optional.ofNullable(subscriber).map(Subscriber::untilMarker);
            receiver.accept(new ObservedEffects(
                    heard.filter(any -> observed.contains(Capability.EVENTS)).map(Subscriber.Heard::events),
                    heard.filter(any -> observed.contains(Capability.INVALIDATION))
                            .map(Subscriber.Heard::invalidated),
                    Optional.ofNullable(stream)
                            .map(open -> new ObservedEffects.Propagated(
                                    open.untilMarker(),
                                    counter.since(info.get(0).reply()))),
                    commands,
                    after.stream().findFirst().map(usage -> new ObservedEffects.Usage(before.get(0), usage))));
        });
    }

    private void describe(int step, Step.Command command, List<ObservedEffects.CommandInfo> into) {
        String name = command.name();
        if (command.keys().isEmpty()
                || command.isMalformed()
                || (step > StateQueries.LONG_SCRIPT && !described.add(StepPattern.of(command)))) {
            return;
        }
        List<Bytes> ofName = Bytes.list("COMMAND", "INFO", name.replace(' ', '|'));
        if (asked.add(name)) {
            control.send(ofName, reply -> flags.put(name, reply));
        }
        List<Bytes> ofKeys = Bytes.list("COMMAND", "GETKEYSANDFLAGS", command.words());
        control.send(
                ofKeys,
                keys -> into.add(new ObservedEffects.CommandInfo(
                        step,
                        new Trace.Observation(ofKeys, keys),
                        new Trace.Observation(ofName, requireNonNull(flags.get(name))))));
    }

    Set<Capability> observed() {
        return observed;
    }

    @Override
    public void close() {
        Optional.ofNullable(subscriber).ifPresent(Subscriber::close);
        Optional.ofNullable(stream).ifPresent(ReplicationStream::close);
    }
}
