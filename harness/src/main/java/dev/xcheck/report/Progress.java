package dev.xcheck.report;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Finding;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Subject;
import dev.xcheck.finding.Tally;
import dev.xcheck.page.Words;
import dev.xcheck.script.Level;
import dev.xcheck.script.Quoting;
import java.io.PrintWriter;
import java.util.List;

/** Names the server, then shows how far a run is: in one live line on a terminal, in sparse lines in a log. */
public final class Progress implements Listener {
    private static final String ERASE_LINE = "\r\033[K";
    private static final double LIVE_SECONDS = 0.2;
    private static final double FIRST_LOGGED_SECONDS = 10;
    private static final double MOST_LOGGED_SECONDS = 60;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean terminal;
    private final String task;
    private boolean introduced;
    private double shownAt;
    private Level level = Level.EXACT;

    /** {@code task} says what is run, such as {@code fuzz, seed 7}. */
    public Progress(PrintWriter out, PrintWriter err, boolean terminal, String task) {
        this.out = out;
        this.err = err;
        this.terminal = terminal;
        this.task = task;
    }

    @Override
    public void started(Subject subject) {
        shownAt = 0;
        level = subject.level();
        if (!introduced) {
            introduced = true;
            String substitution = subject.substitution().map(why -> ". " + why).orElse("");
            out.println(Quoting.printable("xcheck " + task + ": " + subject + ", " + subject.source() + substitution));
            out.flush();
        }
    }

    @Override
    public void progressed(double seconds, Tally tally, List<Finding> findings) {
        double pause = terminal ? LIVE_SECONDS : Math.min(Math.max(FIRST_LOGGED_SECONDS, shownAt), MOST_LOGGED_SECONDS);
        if (seconds - shownAt >= pause) {
            shownAt = seconds;
            String line = String.join(
                    "  ",
                    Math.round(seconds) + " s",
                    Words.count(tally.scripts(), "script"),
                    Words.count(tally.commands(), "command"),
                    Phrases.counts(Bug.group(findings, level)));
            err.print(terminal ? ERASE_LINE + line : line + System.lineSeparator());
            err.flush();
        }
    }

    /** Makes way for the result. */
    public void finish() {
        if (terminal) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }
}
