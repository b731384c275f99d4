package dev.xcheck.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.xcheck.cases.Corpus;
import dev.xcheck.check.Suppressions;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.TransactionTracker;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.target.Runner;
import dev.xcheck.target.TriggerGuard;
import dev.xcheck.target.resp.Wiretap;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The rate of a client that sends generated steps, each with one dump of its key, in pipelines, and skips the replies.
 * It leaves out the scripts that need more than one connection, a wait or a copy.
 */
final class PlainLimit {
    private static final int SCRIPTS = 4_000;
    private static final int STEPS_A_PIPELINE = 50;

    private record Batch(ByteBuffer bytes, int commands, int steps) {}

    private PlainLimit() {}

    /** Steps a second. Generating and encoding them is left out. */
    static double of(ServerTarget target, long seed) throws IOException {
        List<Batch> batches;
        try (Runner probed = target.open()) {
            batches = batches(probed.server().release(), seed);
        }
        try (Wiretap.Bare server = Wiretap.Bare.of(target);
                Socket socket =
                        new Socket(server.address().getHost(), server.address().getPort())) {
            socket.setTcpNoDelay(true);
            Skipper replies = new Skipper(socket.getInputStream());
            long start = System.nanoTime();
            for (Batch batch : batches) {
                socket.getOutputStream().write(batch.bytes().array());
                replies.skip(batch.commands());
            }
            return batches.stream().mapToLong(Batch::steps).sum() * 1e9 / (System.nanoTime() - start);
        }
    }

    private static List<Batch> batches(Release release, long seed) {
        Profile profile = Profile.of(release);
        Plan plan = new Plan(
                profile, CommandSpecs.names(), Set.of(Protocol.RESP2), Set.of(Capability.CONFIG), Set.of(), false);
        TriggerGuard guard = TriggerGuard.againstCorruption(Corpus.bundled(), List.of(release), profile);
        List<Batch> batches = new ArrayList<>();
        List<List<Bytes>> commands = new ArrayList<>();
        int steps = 0;
        for (int index = 0; index < SCRIPTS; index++) {
            Script script = guard.without(Generator.script(plan, seed, index), new Suppressions());
            if (!script.needsOwnConnections() && !StateQueries.areCut(script)) {
                commands.addAll(commands(script));
                steps += (int) script.commands().count();
            }
            if (steps >= STEPS_A_PIPELINE) {
                batches.add(new Batch(encode(commands), commands.size(), steps));
                commands.clear();
                steps = 0;
            }
        }
        return batches;
    }

    private static List<List<Bytes>> commands(Script script) {
        List<List<Bytes>> commands = new ArrayList<>();
        for (String name : List.of(Settings.NODE_ENTRIES, Settings.NODE_BYTES)) {
            commands.add(Bytes.list(
                    "CONFIG",
                    "SET",
                    name,
                    script.settings().config().getOrDefault(name, Settings.DEFAULT_CONFIG.get(name))));
        }
        TransactionTracker transactions = new TransactionTracker();
        script.commands().forEach(command -> {
            transactions.follow(command);
            commands.add(command.sent());
            if (!transactions.anyOpen()) {
                commands.addAll(
                        StateQueries.whole(command.keys().stream().limit(1).toList()));
            }
        });
        commands.add(Bytes.list(transactions.anyOpen() ? "DISCARD" : "UNWATCH"));
        commands.add(script.deletion());
        return commands;
    }

    private static ByteBuffer encode(List<List<Bytes>> commands) {
        StringBuilder text = new StringBuilder();
        for (List<Bytes> words : commands) {
            text.append('*').append(words.size()).append("\r\n");
            words.forEach(word -> text.append('$')
                    .append(word.length())
                    .append("\r\n")
                    .append(word.chars())
                    .append("\r\n"));
        }
        return ByteBuffer.wrap(text.toString().getBytes(ISO_8859_1));
    }
}
