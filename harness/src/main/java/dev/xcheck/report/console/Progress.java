package dev.xcheck.report.console;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.Phrases;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunListener;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.target.resp.PeriodicTasks;
import dev.xcheck.text.TextFormat;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Names the server, then shows how far a run is: in one live line on a terminal, in sparse lines in a log. */
public final class Progress implements RunListener {
    private static final String ERASE_LINE = "\r\033[K";
    private static final double LIVE_SECONDS = 0.2;
    private static final double FIRST_LOGGED_SECONDS = 10;
    private static final double MOST_LOGGED_SECONDS = 60;
    private static final long LIVE_TICK_MILLIS = 200;
    private static final long LOGGED_TICK_MILLIS = 3_000;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final String task;
    private boolean introduced;
    private double shownAt;
    private Fidelity fidelity = ExactFidelity.PLAIN;
    private long workingSince;
    private String work = "";
    private @Nullable Future<?> ticker;

    /** {@code task} says what is run, such as {@code fuzz, seed 7}. */
    public Progress(PrintWriter out, PrintWriter err, boolean terminal, String task) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.task = task;
    }

    @Override
    public void started(ServerDescription server) {
        shownAt = 0;
        fidelity = server.fidelity();
        if (!introduced) {
            introduced = true;
            String substitution = server.substitution().map(why -> ". " + why).orElse("");
            out.println(Quoting.printable("xcheck " + task + ": " + server + ", " + server.source() + substitution));
            out.flush();
        }
    }

    @Override
    public synchronized void working(String what) {
        work = what;
        if (ticker == null) {
            workingSince = System.nanoTime();
            ticker = PeriodicTasks.every(terminal ? LIVE_TICK_MILLIS : LOGGED_TICK_MILLIS, this::tick);
        }
    }

    private synchronized void tick() {
        if (ticker != null) {
            show(Duration.ofNanos(System.nanoTime() - workingSince).toSeconds() + " s  " + work);
        }
    }

    private void show(String line) {
        err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
        err.flush();
    }

    @Override
    public synchronized void progressed(double seconds, RunStats stats, List<Finding> findings) {
        double pause = terminal ? LIVE_SECONDS : Math.min(Math.max(FIRST_LOGGED_SECONDS, shownAt), MOST_LOGGED_SECONDS);
        if (seconds - shownAt >= pause) {
            shownAt = seconds;
            String line = String.join(
                    "  ",
                    Math.round(seconds) + " s",
                    TextFormat.count(stats.scripts(), "script"),
                    TextFormat.count(stats.commands(), "command"),
                    Phrases.counts(Bug.group(findings, fidelity)));
            show(line);
        }
    }

    /** Clears the live line before the result is printed. */
    public synchronized void finish() {
        Optional.ofNullable(ticker).ifPresent(running -> running.cancel(false));
        ticker = null;
        if (terminal) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
