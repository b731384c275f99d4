package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Pending;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.Playback;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A script in the making: its steps so far, the state that they lead to, and whose turn it is. */
final class Scene {
    /** The private model's clock, which stands still. */
    private static final long NOW = 1_800_000_000_000L;

    private static final int RECENT_STEPS = 8;

    private final Plan plan;
    private final Staging staging;
    private final Script blank;
    private final Playback playback;
    private final Times times = new Times();
    private final List<Step> steps = new ArrayList<>();

    /** While a transaction is open: the state as it will be when the commands queued so far have run. */
    private @Nullable Playback preview;

    private Plot plot;
    private int client;
    private Bytes key;
    private Bytes groupName;

    Scene(Plan plan, Dice dice, Staging staging, Script blank) {
        this.plan = plan;
        this.staging = staging;
        this.blank = blank;
        this.plot = Plot.first(plan, dice);
        this.playback = new Playback(blank, plan.profile());
        this.key = cast().keys().get(0);
        this.groupName = cast().groups().get(0);
    }

    Plan plan() {
        return plan;
    }

    Dice dice() {
        return plot.dice();
    }

    Staging staging() {
        return staging;
    }

    Cast cast() {
        return plot.cast();
    }

    Times times() {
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
        return plot.namedIds();
    }

    Plot plot() {
        return plot;
    }

    /** Goes on with another plot, at its first key. */
    void enter(Plot other) {
        plot = other;
        turnTo(cast().keys().get(0));
    }

    /** Turns to a key and one of its groups. A stream that has reached the spare key is followed there. */
    void turn() {
        boolean spare =
                keyspace().stream(cast().spareKey()).isPresent() ? dice().percent(50) : dice().shows(Trait.SPARE_KEY);
        turnTo(spare ? cast().spareKey() : dice().pick(cast().keys()));
    }

    void turnTo(Bytes otherKey) {
        key = otherKey;
        Optional<Bytes> existing = dice().any(stream().groups().keySet());
        groupName = dice().shows(Trait.MISSING_GROUP)
                ? new Bytes("x")
                : existing.orElse(cast().groups().get(0));
    }

    void turnToGroup(Bytes name) {
        groupName = name;
    }

    Bytes key() {
        return key;
    }

    Bytes anyKey() {
        return dice().percent(40) ? cast().spareKey() : dice().pick(cast().keys());
    }

    boolean isSpareKey() {
        return key.equals(cast().spareKey());
    }

    Bytes groupName() {
        return groupName;
    }

    Bytes anyConsumer() {
        return dice().pick(cast().consumers());
    }

    Keyspace keyspace() {
        return (preview == null ? playback : preview).model().keyspace();
    }

    boolean holdsStream() {
        return keyspace().stream(key).isPresent();
    }

    /** An empty one if the key holds none. */
    RedisStream stream() {
        return keyspace().stream(key).orElseGet(RedisStream::new);
    }

    Optional<Group> group() {
        return Optional.ofNullable(stream().groups().get(groupName));
    }

    NavigableMap<StreamId, Pending> pending() {
        return group().map(Group::pending).orElse(Collections.emptyNavigableMap());
    }

    /** How many entries the group has yet to read. */
    int unread() {
        return stream()
                .entries()
                .tailMap(group().map(Group::position).orElse(StreamId.MIN), false)
                .size();
    }

    boolean isBlocked(int someClient) {
        return playback.model().isBlocked(someClient);
    }

    boolean inTransaction() {
        return preview != null;
    }

    /** Whether a client is blocked with CLAIM. */
    boolean hasWaitingClaimer() {
        return playback.model().timer().nextCheck() < Long.MAX_VALUE;
    }

    /** Whether the command would leave a blocked reader that the server's timer may soon run again. */
    boolean wouldStirTimer(Step.Command command) {
        Playback trial = playback.copy();
        trial.play(command, () -> NOW);
        return trial.model().timer().nextCheck() < NOW + Times.MOMENT;
    }

    /** Lets another client send what the move makes. */
    void as(int otherClient, Move move) {
        int usual = client;
        client = otherClient;
        move.make(this);
        client = usual;
    }

    Line command(Object... head) {
        return new Line(this, head);
    }

    Optional<Step.Command> lastCommand() {
        return !steps.isEmpty() && steps.get(steps.size() - 1) instanceof Step.Command command
                ? Optional.of(command)
                : Optional.empty();
    }

    void repeatEarlier() {
        repeat(steps.size() - dice().between(1, RECENT_STEPS));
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
        if (Guard.admits(this, command)) {
            append(command);
        }
    }

    void append(Step step) {
        times.foresee(step, keyspace());
        steps.add(step);
        playback.play(step, () -> NOW);
        if (!playback.model().inTransaction(client)) {
            preview = null;
        } else if (preview == null) {
            preview = playback.copy();
            preview.play(new Step.Command(client, Bytes.list("DISCARD")), () -> NOW);
        } else if (step instanceof Step.Command command && !command.name().equals("MULTI")) {
            preview.play(step, () -> NOW);
        }
    }
}
