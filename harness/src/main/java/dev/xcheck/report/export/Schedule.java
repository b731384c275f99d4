package dev.xcheck.report.export;

import static dev.xcheck.report.export.Action.CONTROL;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.Case.Header;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Names;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.report.export.Action.Verb;
import dev.xcheck.script.Dumps;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.Role;
import dev.xcheck.script.Route;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Transactions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Lays out a case's steps, and the queries that its check needs, as actions. */
final class Schedule {
    /** The names of two replies to a query that should be equal. */
    record Copy(Route route, List<Bytes> query, String original, String copied) {}

    /** Servers notice a timeout only at their next tick. */
    private static final int GRACE_MILLIS = 150;

    /** A read with this long to go will not time out while an export runs. */
    private static final int PATIENT_MILLIS = 30_000;

    /** A read that may still be waiting, and the time in the script at which it should have given up. */
    private record Waiting(String reply, long overdue) {}

    private final Case stored;
    private final Script script;
    private final OwnKeys keys;
    private final Set<Route> endings;
    private final List<Action> actions = new ArrayList<>();
    private final List<Copy> copies = new ArrayList<>();
    private final Map<String, List<Bytes>> readings = new LinkedHashMap<>();
    private final Map<Integer, Waiting> waiting = new TreeMap<>();
    private final Transactions transactions = new Transactions();
    private final List<Step> steps;
    private final List<Step> interruptions = new ArrayList<>();
    private long waited;

    Schedule(Case stored, String prefix) {
        this.stored = stored;
        this.script = stored.script();
        keys = new OwnKeys(script, prefix);
        Optional<Route> route = stored.check().flatMap(CheckKind::route);
        boolean whole = stored.check().isEmpty() || Plan.isFault(stored);
        endings = whole
                ? script.settings().endings()
                : route.filter(Settings.ENDINGS::contains).map(Set::of).orElse(Set.of());
        int last = script.steps().size() - 1;
        int shown = endings.isEmpty() && !Plan.isFault(stored) ? stored.step().orElse(last) : last;
        steps = script.steps().stream()
                .limit(shown + 1L)
                .map(keys::withoutFlush)
                .toList();
        begin();
        for (int index = 0; index < steps.size(); index++) {
            take(index);
        }
        end();
    }

    static String replyOf(int step) {
        return "step" + (step + 1);
    }

    /** The steps up to the one that shows the difference. FLUSHALL has become a DEL of the script's keys. */
    List<Step> steps() {
        return steps;
    }

    /** All that the server is taken through, for the model to follow. */
    Script played() {
        return script.withSteps(
                Stream.concat(steps.stream(), interruptions.stream()).toList());
    }

    List<Action> actions() {
        return actions;
    }

    List<Copy> copies() {
        return copies;
    }

    /** The queries that are sent after the last step, by the names of their replies. */
    Map<String, List<Bytes>> readings() {
        return readings;
    }

    List<Bytes> deletion() {
        return keys.deletion();
    }

    private void begin() {
        if (endings.contains(Route.REPLICA) && !steps.contains(new Step.JoinReplica())) {
            add(Verb.JOIN_REPLICA);
        }
        if (endings.contains(Route.AOF)) {
            add(Verb.CONFIGURE, "appendonly", "yes");
            add(Verb.AWAIT_REWRITE);
        }
        // A parameter that a step changes starts at its default, or a second run would differ from the first.
        Map<String, String> config = new TreeMap<>(Settings.DEFAULT_CONFIG);
        config.keySet().retainAll(parametersOf(steps));
        config.putAll(script.settings().config());
        config.forEach((name, value) -> add(Verb.CONFIGURE, name, value));
    }

    private static List<String> parametersOf(List<Step> steps) {
        return steps.stream()
                .flatMap(step ->
                        step instanceof Step.Command command ? command.words(Role.SETTING).stream() : Stream.empty())
                .map(name -> name.chars().toLowerCase(Locale.ROOT))
                .toList();
    }

    private void take(int index) {
        Step step = steps.get(index);
        if (step instanceof Step.Command command) {
            send(index, command);
        } else if (step instanceof Step.Wait wait) {
            add(Verb.PAUSE, wait.millis());
            waited += wait.millis();
        } else if (step instanceof Step.Restore restore) {
            Action action = Action.of(Verb.RESTORE).with(List.of(keys.prefixed(restore.key())));
            copyAt(index, Route.RESTORE, List.of(action));
        } else if (step instanceof Step.Reload) {
            copyAt(index, Route.RELOAD, List.of(demand("DEBUG", "RELOAD")));
        } else if (step instanceof Step.Restart) {
            releaseAll();
            copyAt(index, Route.RELOAD, List.of(Action.of(Verb.RESTART)));
        } else if (endings.contains(Route.REPLICA)) {
            add(Verb.JOIN_REPLICA);
        }
        transactions.follow(step);
    }

    private void send(int index, Step.Command command) {
        int client = command.client();
        List<Bytes> words = command.words();
        release(client);
        if (isUnblock(command)) {
            boolean error = words.get(words.size() - 1).keyword().equals("ERROR");
            add(Verb.UNBLOCK, Integer.valueOf(words.get(2).chars()), error ? "ERROR" : "TIMEOUT");
        } else if (command.mayBlock() && !transactions.isOpen(client)) {
            actions.add(Action.of(Verb.BLOCK, replyOf(index), client).with(keys.prefixed(words)));
            long timeout = timeout(words);
            waiting.put(
                    client,
                    new Waiting(replyOf(index), timeout == 0 ? Long.MAX_VALUE : waited + timeout + GRACE_MILLIS));
        } else {

            actions.add(Action.of(Verb.SEND, replyOf(index), client).with(keys.prefixed(words)));
        }
        if (command.name().equals("COPY") && words.size() > 2 && isChecked(index, Route.RESTORE)) {
            List<Bytes> query = queries(List.of(words.get(1))).get(0);
            Copy copy = newCopy(Route.RESTORE, OwnKeys.withKey(query, words.get(1)));
            ask(copy.original(), copy.query());
            ask(copy.copied(), OwnKeys.withKey(query, words.get(2)));
        }
    }

    /** In a script, the number after CLIENT UNBLOCK is that of one of its own clients. */
    static boolean isUnblock(Step.Command command) {
        List<Bytes> words = command.words();
        return command.name().equals("CLIENT UNBLOCK")
                && words.size() > 2
                && words.get(2).chars().matches("\\d{1,2}");
    }

    /** The milliseconds after BLOCK, or 0 for a wait without end. */
    static long timeout(List<Bytes> read) {
        int at = read.stream().map(Bytes::keyword).toList().indexOf("BLOCK") + 1;
        String millis = read.get(at).chars();
        return millis.matches("\\d{1,9}") ? Long.parseLong(millis) : 0;
    }

    /** A client that should have timed out by now is released with an error, which shows if it had not. */
    private void release(int client) {
        Waiting read = waiting.remove(client);
        if (read != null) {
            add(Verb.UNBLOCK, client, waited > read.overdue() ? "ERROR" : "TIMEOUT");
            add(Verb.COLLECT, read.reply(), client);
        }
    }

    private void releaseAll() {
        List.copyOf(waiting.keySet()).forEach(this::release);
    }

    /** The nil of a timeout would hide whether a client was still waiting at the end, so an error ends its wait. */
    private void interruptPatientReaders() {
        waiting.forEach((client, read) -> {
            if (read.overdue() - waited > PATIENT_MILLIS) {
                add(Verb.UNBLOCK, client, "ERROR");
                interruptions.add(
                        new Step.Command(CONTROL, Bytes.list("CLIENT", "UNBLOCK", client.toString(), "ERROR")));
            }
        });
    }

    private void end() {
        if (stored.check().equals(Optional.of(CheckKind.BLOCKING))) {
            interruptPatientReaders();
        }
        boolean aboutState =
                stored.header(Header.QUERY).isPresent() || stored.check().equals(Optional.of(CheckKind.STATE));
        if (aboutState && stored.check().flatMap(CheckKind::route).isEmpty()) {
            for (List<Bytes> query : queries(script.keys())) {
                String reply = "state" + (readings.size() + 1);
                readings.put(reply, query);
                ask(reply, query);
            }
        }
        releaseAll();
        for (Route route : endings) {
            Action load = demand("DEBUG", "LOADAOF");
            Action await = Action.of(Verb.AWAIT_REWRITE);
            switch (route) {
                case AOF -> copy(route, List.of(load));
                case REWRITE -> copy(route, List.of(await, demand("BGREWRITEAOF"), await, load));
                default -> copy(route, List.of());
            }
        }
    }

    private boolean isChecked(int index, Route route) {
        return stored.check().equals(Optional.of(CheckKind.of(route)))
                && stored.step().orElse(index) == index;
    }

    private void copyAt(int index, Route route, List<Action> copying) {
        if (isChecked(index, route)) {
            copy(route, copying);
        } else {
            actions.addAll(copying);
        }
    }

    private void copy(Route route, List<Action> copying) {
        List<Copy> made = queries(script.keys()).stream()
                .map(query -> newCopy(route, query))
                .toList();
        made.forEach(copy -> ask(copy.original(), copy.query()));
        actions.addAll(copying);
        for (Copy copy : made) {
            if (route == Route.REPLICA) {
                actions.add(Action.of(Verb.ASK_REPLICA, copy.copied()).with(keys.prefixed(copy.query())));
            } else {
                ask(copy.copied(), copy.query());
            }
        }
    }

    private Copy newCopy(Route route, List<Bytes> query) {
        int number = copies.size() + 1;
        Copy copy = new Copy(route, query, "original" + number, Names.of(route) + number);
        copies.add(copy);
        return copy;
    }

    private List<List<Bytes>> queries(Collection<Bytes> dumped) {
        return stored.header(Header.QUERY)
                .map(query -> List.of(Quoting.split(Bytes.of(query))))
                .orElseGet(() -> Dumps.whole(dumped));
    }

    private void ask(String reply, List<Bytes> query) {
        actions.add(Action.of(Verb.SEND, reply, CONTROL).with(keys.prefixed(query)));
    }

    private void add(Verb verb, Object... arguments) {
        actions.add(Action.of(verb, arguments));
    }

    private static Action demand(String... words) {
        return Action.of(Verb.DEMAND).with(Bytes.list(words));
    }
}
