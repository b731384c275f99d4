package dev.xcheck.report.html;

import dev.xcheck.report.Phrases;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.ProgressSamples.Sample;
import dev.xcheck.result.RunResult;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The chart of commands over time, with a dot where each bug first showed. Both axes run from 0 to 100. */
record Chart(List<Point> points, long commands, String duration, List<Dot> dots) {
    record Point(double x, double y) {}

    record Dot(Point at, String anchor, String title, boolean fails) {}

    static Optional<Chart> of(RunResult run) {
        List<Sample> samples = run.progress().samples();
        if (samples.isEmpty() || run.stats().commands() == 0) {
            return Optional.empty();
        }
        Sample last = samples.get(samples.size() - 1);
        List<Point> line = Stream.concat(Stream.of(new Sample(0, 0)), samples.stream())
                .map(sample -> new Point(
                        percent(sample.seconds(), last.seconds()),
                        percent((double) sample.commands(), (double) last.commands())))
                .toList();
        List<Dot> dots = run.bugs().stream()
                .filter(bug -> bug.simplest().status() != Status.FIXED)
                .map(bug -> dot(bug, run, on(line, percent(bug.provenance().afterSeconds(), last.seconds()))))
                .toList();
        return Optional.of(new Chart(line, last.commands(), Phrases.duration(last.seconds()), dots));
    }

    private static Dot dot(Bug bug, RunResult run, Point at) {
        return new Dot(at, ReportFiles.anchorOf(bug.simplest().id()), bug.title(), run.failsOn(bug));
    }

    private static Point on(List<Point> line, double x) {
        Point left = line.get(0);
        for (Point right : line) {
            if (right.x() > x) {
                return new Point(x, left.y() + (right.y() - left.y()) * (x - left.x()) / (right.x() - left.x()));
            }
            left = right;
        }
        return left;
    }

    /** To one decimal place. */
    static double percent(double part, double whole) {
        return Math.min(100, Math.round(1000 * part / whole) / 10.0);
    }
}
