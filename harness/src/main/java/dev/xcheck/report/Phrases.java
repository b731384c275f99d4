package dev.xcheck.report;

import static java.util.stream.Collectors.joining;

import dev.xcheck.check.Suppression;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.result.Bug;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.TextFormat;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A run's outcome in the words that every form of report shares. */
public final class Phrases {
    private Phrases() {}

    /** {@code PASS  redis 8.2.3  1,204,118 commands  0 new, 4 known}. */
    public static String verdictLine(RunResult run) {
        return verdictLine(run, run.server().toString());
    }

    public static String verdictLine(RunResult run, String server) {
        String doubt = run.verdict() == Verdict.NO_VERDICT
                ? "  (" + run.doubt().orElseThrow().lines().findFirst().orElse("") + ")"
                : "";
        return Quoting.printable(String.join(
                        "  ",
                        verdict(run.verdict()),
                        server,
                        TextFormat.count(run.stats().commands(), "command") + share(run),
                        counts(run.bugs()))
                + leftOut(run)
                + doubt);
    }

    /** How many of the commands in the run's scripts were compared, where that may be less than all. */
    private static String share(RunResult run) {
        RunStats stats = run.stats();
        boolean all =
                stats.commands() == stats.planned() && run.server().fidelity().isRedisDerived();
        return all || stats.planned() == 0
                ? ""
                : " (" + 100 * stats.commands() / stats.planned() + "% of those planned)";
    }

    /** {@code 310 differences tolerated, 12 commands left out, 3 untested}, without what is zero. */
    private static String leftOut(RunResult run) {
        DifferenceCounts differences = run.differences();
        String parts = Stream.of(
                        counted(differences.lost().size(), "check", "lost"),
                        counted(differences.total(Suppression.Kind.UNREAD), "line", "not understood"),
                        counted(differences.known(), "difference", "excused"),
                        counted(differences.total(Suppression.Kind.TOLERATED), "difference", "tolerated"),
                        counted(differences.total(Suppression.Kind.NOT_TRIAGED), "difference", "not triaged"),
                        counted(differences.total(Suppression.Kind.LEFT_OUT), "command", "left out"),
                        Optional.of(run.untested().size())
                                .filter(count -> count > 0)
                                .map(count -> count + " untested"))
                .flatMap(Optional::stream)
                .collect(joining(", "));
        return parts.isEmpty() ? "" : "  " + parts;
    }

    private static Optional<String> counted(long count, String noun, String outcome) {
        return count == 0 ? Optional.empty() : Optional.of(TextFormat.count(count, noun) + " " + outcome);
    }

    /** {@code tolerated 310: REASON}. */
    public static String of(Suppression suppression) {
        return label(suppression) + String.format(Locale.ROOT, " %,d: ", suppression.count()) + suppression.reason();
    }

    public static String label(Suppression suppression) {
        return EnumNames.of(suppression.kind()).replace('-', ' ');
    }

    public static String verdict(Verdict verdict) {
        return verdict.name().replace('_', ' ');
    }

    public static String noReportIn(Path folder) {
        return "no report.json in " + folder;
    }

    public static String duration(double seconds) {
        long whole = Math.round(seconds);
        if (whole >= 3600) {
            return whole / 3600 + " h " + whole % 3600 / 60 + " min";
        }
        return whole >= 60 ? whole / 60 + " min " + whole % 60 + " s" : String.format(Locale.ROOT, "%.1f s", seconds);
    }

    public static String counts(List<Bug> bugs) {
        List<String> parts = new ArrayList<>();
        for (Status status : List.of(Status.NEW, Status.KNOWN, Status.FIXED, Status.FLAKY)) {
            long count = bugs.stream()
                    .filter(bug -> bug.simplest().status() == status)
                    .count();
            if (count > 0 || status == Status.NEW || status == Status.KNOWN) {
                parts.add(count + " " + status);
            }
        }
        return String.join(", ", parts);
    }
}
