package dev.xcheck.generate.builder;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.DatabaseKey;
import dev.xcheck.model.state.GroupView;
import dev.xcheck.model.state.KeyspaceView;
import dev.xcheck.model.state.PendingEntry;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.model.state.StreamView;
import dev.xcheck.script.ModelRunner;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A script being generated: its steps so far, a model that has played them, and the selected client, key and group. */
public final class ScriptBuilder {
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

    public ScriptBuilder(Plan plan, Rng rng, ClientMode clientMode, Script blank) {
        this.plan = plan;
        this.clientMode = clientMode;
        this.blank = blank;
        this.workload = KeyWorkload.first(plan, rng);
        this.runner = new ModelRunner(blank, plan.profile());
        this.key = names().keys().get(0);
        this.groupName = names().groups().get(0);
    }

    public Plan plan() {
        return plan;
    }

    public Rng rng() {
        return workload.rng();
    }

    public ClientMode clientMode() {
        return clientMode;
    }

    public NamePool names() {
        return workload.names();
    }

    public TimeArguments times() {
        return times;
    }

    public Script script() {
        return blank.withSteps(steps);
    }

    public int size() {
        return steps.size();
    }

    /** The IDs that steps have picked, the latest last. */
    public List<StreamId> namedIds() {
        return workload.namedIds();
    }

    public KeyWorkload workload() {
        return workload;
    }

    /** Selects another workload, and its first key. */
    public void selectWorkload(KeyWorkload other) {
        workload = other;
        selectKey(names().keys().get(0));
    }

    /** Selects a key and one of its groups. The spare key is among the choices once it holds a stream. */
    public void pickKey() {
        boolean spare = keyspace().stream(names().spareKey()).isPresent()
                ? rng().percent(50)
                : rng().shows(SwarmFeature.SPARE_KEY);
        selectKey(spare ? names().spareKey() : rng().pick(names().keys()));
    }

    public void selectKey(Bytes otherKey) {
        key = otherKey;
        Optional<Bytes> existing = rng().any(stream().groups().keySet());
        groupName = rng().shows(SwarmFeature.MISSING_GROUP)
                ? new Bytes("x")
                : existing.orElse(names().groups().get(0));
    }

    public void selectGroup(Bytes name) {
        groupName = name;
    }

    public Bytes key() {
        return key;
    }

    public Bytes anyKey() {
        return rng().percent(40) ? names().spareKey() : rng().pick(names().keys());
    }

    public boolean isSpareKey() {
        return key.equals(names().spareKey());
    }

    public Bytes groupName() {
        return groupName;
    }

    public Bytes anyConsumer() {
        return rng().pick(names().consumers());
    }

    public KeyspaceView keyspace() {
        Model model = (preview == null ? runner : preview).model();
        return model.in(model.databaseOf(client)).keyspace();
    }

    public boolean holdsStream() {
        return keyspace().stream(key).isPresent();
    }

    /** The selected stream, or an empty one if the key holds none. */
    public StreamView stream() {
        return keyspace().streamOrEmpty(key);
    }

    public Optional<GroupView> group() {
        return Optional.ofNullable(stream().groups().get(groupName));
    }

    public NavigableMap<StreamId, PendingEntry> pending() {
        return group().map(GroupView::pending).orElse(Collections.emptyNavigableMap());
    }

    /** How many entries the group has yet to read. */
    public int unread() {
        return stream()
                .entries()
                .tailMap(group().map(GroupView::position).orElse(StreamId.MIN), false)
                .size();
    }

    public boolean isBlocked(int someClient) {
        return runner.model().isBlocked(someClient);
    }

    public boolean inTransaction() {
        return preview != null;
    }

    /** The keys on which clients are blocked. */
    Set<DatabaseKey> awaitedKeys() {
        Map<Integer, Step.Command> last = new HashMap<>();
        script().commands().forEach(command -> last.put(command.client(), command));
        last.keySet().removeIf(reader -> !isBlocked(reader));
        return last.values().stream()
                .flatMap(read -> read.keys().stream()
                        .map(name -> new DatabaseKey(runner.model().databaseOf(read.client()), name)))
                .collect(toSet());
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

    /** Generates steps as another client. */
    public void as(int otherClient, StepGenerator generator) {
        int usual = client;
        client = otherClient;
        generator.generate(this);
        client = usual;
    }

    /** Begins a command that may be spelled in other ways, or mutated, before it is added. */
    public CommandBuilder command(Object... head) {
        return new CommandBuilder(this, head);
    }

    /** The same, for a command whose name is followed by the selected key and group. */
    public CommandBuilder onGroup(Object name, Object... rest) {
        return command(name, key, groupName, Arrays.asList(rest));
    }

    public Optional<Step.Command> lastCommand() {
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Command command
                ? Optional.of(command)
                : Optional.empty();
    }

    public void repeatEarlier() {
        repeat(steps.size() - rng().between(1, RECENT_STEPS));
    }

    /** Sends a step again, if it is a stream command that could work twice. */
    public void repeat(int step) {
        if (step >= 0
                && steps.get(step) instanceof Step.Command earlier
                && earlier.name().startsWith("X")
                && !earlier.name().equals("XADD")) {
            send(earlier.words());
        }
    }

    /** Adds a command as it stands, from parts as {@link Bytes#list} takes them, unless the plan rules it out. */
    public void send(Object... parts) {
        Step.Command command = new Step.Command(client, Bytes.list(parts));
        if (DeterminismFilter.admits(this, command)) {
            append(command);
        }
    }

    public void append(Step step) {
        times.foresee(step, (preview == null ? runner : preview).model());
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
