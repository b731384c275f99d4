package dev.xcheck.target.run;

import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.Polling;
import dev.xcheck.target.resp.ServerFaultException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A connection for each client of a script, kept from one script to the next. Whether a client is blocked is read from
 * the server, never guessed from how long a reply takes.
 */
final class ClientConnections implements AutoCloseable {
    private static final Pattern BLOCKED = Pattern.compile("\\bid=(\\d+) .*? flags=\\w*b");
    private static final Pattern CLIENT_NUMBER = Pattern.compile("0|[1-9]\\d{0,17}");

    private static final int FEW_READERS = 16;

    /** A server's timer looks at each client once in this time. */
    private static final int CLIENT_CHECK_MILLIS = 1_000;

    private static final String NOBODY = Long.toString(Long.MAX_VALUE);

    private record Client(Connection connection, Pipeline pipeline, String id) {}

    private final ServerSession session;
    private final Map<Integer, Client> connected = new ConcurrentHashMap<>();
    private final SortedSet<Integer> blocked = new TreeSet<>();
    private final List<WokenClient> woken = new ArrayList<>();
    private Set<Integer> inScript = Set.of();
    private boolean usesDatabases;

    ClientConnections(ServerSession session) {
        this.session = session;
    }

    /** Connects them all now, since a queued CLIENT UNBLOCK can name a client that has not spoken yet. */
    void begin(Script script) {
        usesDatabases = script.usesDatabases();
        inScript = script.commands().map(Step.Command::client).collect(Collectors.toSet());
        for (int number : inScript) {
            client(number).pipeline().speak(script.protocol());
            client(number).pipeline().drain();
        }
    }

    private Client client(int number) {
        return connected.computeIfAbsent(number, absent -> connect());
    }

    /** A server without CLIENT ID can still run scripts in which nobody blocks. */
    private Client connect() {
        Connection connection = session.connect();
        Pipeline pipeline = new Pipeline(connection, Pipelining.PIPELINED);
        Reply id = pipeline.ask(Bytes.list("CLIENT", "ID"));
        return new Client(connection, pipeline, id instanceof Reply.Int known ? Long.toString(known.value()) : NOBODY);
    }

    boolean anyBlocked() {
        return !blocked.isEmpty();
    }

    /** Whether it was blocked when the control pipeline was last answered. */
    boolean isBlocked(int number) {
        return blocked.contains(number);
    }

    /** Ends the client's wait, if it is waiting, as a timeout would. */
    void release(int number) {
        if (blocked.contains(number)) {
            session.control().call("CLIENT", "UNBLOCK", client(number).id());
            receive(number);
        }
    }

    /** The reply, or nothing if the client blocked. */
    Optional<Reply> send(Step.Command command, boolean queued) {
        int number = command.client();
        if (queued || !command.mayBlock()) {
            return Optional.of(client(number).pipeline().ask(withRealId(command)));
        }
        Connection connection = client(number).connection();
        connection.write(command.words());
        connection.flush();
        boolean settled = Polling.until(session.timeout(), () -> {
            if (!connection.hasInput()
                    && !blockedIn(session.control().ask(listing(Set.of(number))), Set.of(number))
                            .isEmpty()) {
                blocked.add(number);
            }
            return blocked.contains(number) || connection.hasInput();
        });
        if (!settled) {
            throw new ServerFaultException(
                    ServerFaultException.Kind.NEVER_BLOCKED, "neither answered nor blocked a reader");
        }
        if (blocked.contains(number)) {
            return Optional.empty();
        }
        Reply reply = connection.read();
        if (reply instanceof Reply.Nil) {
            // A short wait can be over before it is seen. The trace is the same either way.
            woken.add(new WokenClient(number, reply));
            return Optional.empty();
        }
        return Optional.of(reply);
    }

    private List<Bytes> withRealId(Step.Command command) {
        List<Bytes> words = new ArrayList<>(command.sent());
        if (command.name().equals("CLIENT UNBLOCK")
                && words.size() > 2
                && CLIENT_NUMBER.matcher(words.get(2).chars()).matches()) {
            long number = Long.parseLong(words.get(2).chars());
            boolean known = number == (int) number && inScript.contains((int) number);
            words.set(2, Bytes.of(known ? client((int) number).id() : NOBODY));
        }
        return words;
    }

    /**
     * What blocked clients were sent since the last call. A server looks for expired waits between reading a command
     * and answering it, so it has done that since the clock reading with which this step began.
     */
    List<WokenClient> takeWoken() {
        List<WokenClient> taken = new ArrayList<>();
        boolean asks = anyBlocked();
        findWoken(taken::addAll);
        if (asks) {
            session.control().drain();
        }
        return taken;
    }

    /**
     * The same as of this place in the control pipeline. It may give them to the receiver only once that is answered.
     */
    void findWoken(Consumer<List<WokenClient>> receiver) {
        if (blocked.size() > FEW_READERS && session.server().isOwn()) {
            receiveUntilCountsAgree();
        } else if (anyBlocked()) {
            Set<Integer> asked = Set.copyOf(blocked);
            List<WokenClient> earlier = takeReceived();
            session.control().send(listing(asked), list -> {
                Set<String> waiting = blockedIn(list, asked);
                List.copyOf(blocked).stream()
                        .filter(number -> !waiting.contains(client(number).id()))
                        .forEach(this::receive);
                receiver.accept(
                        Stream.concat(earlier.stream(), takeReceived().stream()).toList());
            });
            return;
        }
        receiver.accept(takeReceived());
    }

    private List<WokenClient> takeReceived() {
        List<WokenClient> taken = List.copyOf(woken);
        woken.clear();
        return taken;
    }

    /** To list hundreds of clients after each step would cost more than all else, so the server only counts them. */
    private void receiveUntilCountsAgree() {
        // A reader that times out after the count may be received in place of one that it has missed, so it is taken
        // again.
        for (long waiting = countBlocked(); blocked.size() > waiting; waiting = countBlocked()) {
            long counted = waiting;
            Polling.orHang(session.timeout(), "neither answered a reader nor kept it blocked", () -> {
                for (int number : List.copyOf(blocked)) {
                    if (blocked.size() > counted && client(number).connection().hasInput()) {
                        receive(number);
                    }
                }
                return blocked.size() <= counted;
            });
        }
    }

    private long countBlocked() {
        return Bytes.of(session.info("clients").getOrDefault("blocked_clients", ""))
                .integer()
                .orElse(0);
    }

    /**
     * What each blocked client gets once its slot has moved; empty for one that stays blocked. So is one that times out
     * after the server has had its ticks to redirect it.
     */
    Map<Integer, Optional<Reply>> awaitRedirections() {
        Map<Integer, Optional<Reply>> replies = new HashMap<>();
        if (!awaitReplies(Duration.ofMillis(CLIENT_CHECK_MILLIS), replies, reply -> true)) {
            WaitStep.pass(2 * CLIENT_CHECK_MILLIS, List.of(session));
            awaitReplies(Duration.ZERO, replies, reply -> true);
            awaitReplies(session.timeout(), replies, Reply.Failure.class::isInstance);
        }
        blocked.forEach(client -> replies.put(client, Optional.empty()));
        return replies;
    }

    /** Whether no client is blocked any more. */
    private boolean awaitReplies(Duration limit, Map<Integer, Optional<Reply>> replies, Predicate<Reply> counts) {
        return Polling.until(limit, () -> {
            takeWoken()
                    .forEach(reader -> replies.put(
                            reader.client(), Optional.of(reader.reply()).filter(counts)));
            return !anyBlocked();
        });
    }

    private void receive(int number) {
        woken.add(new WokenClient(number, client(number).connection().read()));
        blocked.remove(number);
    }

    private List<Bytes> listing(Set<Integer> numbers) {
        return Bytes.list(
                "CLIENT",
                "LIST",
                "ID",
                numbers.stream().map(number -> client(number).id()).toList());
    }

    /** The IDs of those that the server lists as blocked. */
    private static Set<String> blockedIn(Reply listed, Set<Integer> numbers) {
        String list = Pipeline.text(ServerFaultException.unlessRefused("CLIENT", listed));
        if (list.lines().count() < numbers.size()) {
            throw new ServerFaultException(ServerFaultException.Kind.LOST, "dropped the connection");
        }
        return BLOCKED.matcher(list).results().map(line -> line.group(1)).collect(Collectors.toSet());
    }

    /** Releases every client, ends its transaction and watches, and has it select the first database. */
    void end(TransactionTracker transactions) {
        for (int number : inScript) {
            release(number);
            Pipeline pipeline = client(number).pipeline();
            pipeline.leaveTransaction(transactions.isOpen(number));
            if (usesDatabases) {
                pipeline.demand("SELECT", "0");
            }
            pipeline.time(inStep -> {});
            pipeline.drain();
        }
        woken.clear();
    }

    /** Forgets connections that a restart has ended. */
    void reset() {
        close();
        connected.clear();
        blocked.clear();
    }

    @Override
    public void close() {
        connected.values().forEach(client -> client.connection().close());
    }
}
