package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A script in the making: its steps so far, the state that they lead to, and whose turn it is. */
final class ScriptBuilder {
    /** The private model's clock, which stands still. */
    private static final long NOW = 1_800_000_000_000L;

    private static final int RECENT_STEPS = 8;

    private final Plan plan;
    private final ClientMode clientMode;
    private final Script blank;
    private final ModelRunner runner;
    private final TimeArguments times = new TimeArguments();
    private final List<Step> steps = new ArrayList<>();

    /** While a transaction is open: the state as it will be when the commands queued so far have run. */
    private @Nullable ModelRunner preview;

    private KeyWorkload workload;
    private int client;
    private Bytes key;
    private Bytes groupName;

    ScriptBuilder(Plan plan, Rng rng, ClientMode clientMode, Script blank) {
        this.plan = plan;
        this.clientMode = clientMode;
        this.blank = blank;
        this.workload = KeyWorkload.first(plan, rng);
        this.runner = new ModelRunner(blank, plan.profile());
        this.key = names().keys().get(0);
        this.groupName = names().groups().get(0);
    }

    Plan plan() {
        return plan;
    }

    Rng rng() {
        return workload.rng();
    }

    ClientMode clientMode() {
        return clientMode;
    }

    NamePool names() {
        return workload.names();
    }

    TimeArguments times() {
        return times;
    }

    Script script() {
        return blank.withSteps(steps);
    }

    int size() {
        return steps.size();
    }

    /** The IDs that steps have picked, the latest last. */
    List<StreamId> namedIds() {
        return workload.namedIds();
    }

    KeyWorkload workload() {
        return workload;
    }

    /** Goes on with another plot, at its first key. */
    void selectWorkload(KeyWorkload other) {
        workload = other;
        selectKey(names().keys().get(0));
    }

    /** Turns to a key and one of its groups. A stream that has reached the spare key is followed there. */
    void pickKey() {
        boolean spare = keyspace().stream(names().spareKey()).isPresent()
                ? rng().percent(50)
                : rng().shows(SwarmFeature.SPARE_KEY);
        selectKey(spare ? names().spareKey() : rng().pick(names().keys()));
    }

    void selectKey(Bytes otherKey) {
        key = otherKey;
        Optional<Bytes> existing = rng().any(stream().groups().keySet());
        groupName = rng().shows(SwarmFeature.MISSING_GROUP)
                ? new Bytes("x")
                : existing.orElse(names().groups().get(0));
    }

    void selectGroup(Bytes name) {
        groupName = name;
    }

    Bytes key() {
        return key;
    }

    Bytes anyKey() {
        return rng().percent(40) ? names().spareKey() : rng().pick(names().keys());
    }

    boolean isSpareKey() {
        return key.equals(names().spareKey());
    }

    Bytes groupName() {
        return groupName;
    }

    Bytes anyConsumer() {
        return rng().pick(names().consumers());
    }

    KeyspaceView keyspace() {
        return (preview == null ? runner : preview).model().keyspace();
    }

    boolean holdsStream() {
        return keyspace().stream(key).isPresent();
    }

    /** An empty one if the key holds none. */
    StreamView stream() {
        return keyspace().streamOrEmpty(key);
    }

    Optional<GroupView> group() {
        return Optional.ofNullable(stream().groups().get(groupName));
    }

    NavigableMap<StreamId, PendingEntry> pending() {
        return group().map(GroupView::pending).orElse(Collections.emptyNavigableMap());
    }

    /** How many entries the group has yet to read. */
    int unread() {
        return stream()
                .entries()
                .tailMap(group().map(GroupView::position).orElse(StreamId.MIN), false)
                .size();
    }

    boolean isBlocked(int someClient) {
        return runner.model().isBlocked(someClient);
    }

    boolean inTransaction() {
        return preview != null;
    }

    /** Whether a client is blocked with CLAIM. */
    boolean hasWaitingClaimer() {
        return runner.model().timer().nextCheck() < Long.MAX_VALUE;
    }

    /** Whether the command would leave a blocked reader that the server's timer may soon run again. */
    boolean wouldLeaveTimerWork(Step.Command command) {
        ModelRunner trial = runner.copy();
        trial.play(command, () -> NOW);
        return trial.model().timer().nextCheck() < NOW + TimeArguments.MOMENT;
    }

    /** Lets another client send what the move makes. */
    void as(int otherClient, StepGenerator generator) {
        int usual = client;
        client = otherClient;
        generator.generate(this);
        client = usual;
    }

    CommandBuilder command(Object... head) {
        return new CommandBuilder(this, head);
    }

    Optional<Step.Command> lastCommand() {
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Command command
                ? Optional.of(command)
                : Optional.empty();
    }

    void repeatEarlier() {
        repeat(steps.size() - rng().between(1, RECENT_STEPS));
    }

    /** Sends a step again, if it is a stream command that could work twice. */
    void repeat(int step) {
        if (step >= 0
                && steps.get(step) instanceof Step.Command earlier
                && earlier.name().startsWith("X")
                && !earlier.name().equals("XADD")) {
            send(earlier.words());
        }
    }

    /** Sends the words, unless no script of this kind may hold them. */
    void send(List<Bytes> words) {
        Step.Command command = new Step.Command(client, words);
        if (DeterminismFilter.admits(this, command)) {
            append(command);
        }
    }

    void append(Step step) {
        times.foresee(step, keyspace());
        steps.add(step);
        runner.play(step, () -> NOW);
        if (!runner.model().inTransaction(client)) {
            preview = null;
        } else if (preview == null) {
            preview = runner.copy();
            preview.play(new Step.Command(client, Bytes.list("DISCARD")), () -> NOW);
        } else if (step instanceof Step.Command command && !command.name().equals("MULTI")) {
            preview.play(step, () -> NOW);
        }
    }
}
