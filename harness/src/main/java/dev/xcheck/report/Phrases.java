package dev.xcheck.report;

import dev.xcheck.finding.Bug;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Verdict;
import dev.xcheck.page.Words;
import dev.xcheck.script.Quoting;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A run's outcome in the words that every form of report shares. */
public final class Phrases {
    private Phrases() {}

    /** {@code PASS  redis 8.2.3  1,204,118 commands  0 new, 4 known}. */
    public static String verdictLine(Run run) {
        return verdictLine(run, run.subject().toString());
    }

    static String verdictLine(Run run, String server) {
        String doubt = run.verdict() == Verdict.NO_VERDICT
                ? "  (" + run.doubt().orElseThrow().lines().findFirst().orElse("") + ")"
                : "";
        return Quoting.printable(String.join(
                        "  ",
                        verdict(run.verdict()),
                        server,
                        Words.count(run.tally().commands(), "command"),
                        counts(run.bugs()))
                + doubt);
    }

    static String verdict(Verdict verdict) {
        return verdict.name().replace('_', ' ');
    }

    public static String noReportIn(Path folder) {
        return "no report.json in " + folder;
    }

    static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole >= 3600) {
            return whole / 3600 + " h " + whole % 3600 / 60 + " min";
        }
        return whole >= 60 ? whole / 60 + " min " + whole % 60 + " s" : String.format(Locale.ROOT, "%.1f s", seconds);
    }

    static String counts(List<Bug> bugs) {
        List<String> parts = new ArrayList<>();
        for (Status status : List.of(Status.NEW, Status.KNOWN, Status.FIXED, Status.FLAKY)) {
            long count =
                    bugs.stream().filter(bug -> bug.lead().status() == status).count();
            if (count > 0 || status == Status.NEW || status == Status.KNOWN) {
                parts.add(count + " " + status);
            }
        }
        return String.join(", ", parts);
    }
}
