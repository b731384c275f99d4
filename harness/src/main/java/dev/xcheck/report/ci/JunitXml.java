package dev.xcheck.report.ci;

import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.Templates;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** junit.xml: a test for the run as a whole, and one for each bug. A bug that fails nothing is a skipped test. */
public record JunitXml(ServerDescription server, List<Test> tests, String seconds) {

    enum Outcome {
        PASSED,
        FAILURE,
        ERROR,
        SKIPPED
    }

    record Test(String name, Outcome outcome, String message, String detail) {

        String element() {
            return outcome == Outcome.PASSED ? "" : EnumNames.of(outcome);
        }
    }

    public static String write(RunResult run) {
        List<Test> tests = new ArrayList<>();
        Outcome whole = run.verdict() == Verdict.PASS || run.verdict() == Verdict.FAIL ? Outcome.PASSED : Outcome.ERROR;
        String name = EnumNames.of(run.terms().mode()) + " reaches a verdict";
        tests.add(new Test(name, whole, Phrases.verdictLine(run), run.doubt().orElse("")));
        run.differences().lost().forEach(what -> tests.add(new Test(what, Outcome.FAILURE, what, "")));
        run.bugs().forEach(bug -> tests.add(test(bug, run.failsOn(bug))));
        String seconds = String.format(Locale.ROOT, "%.3f", run.seconds());
        return Templates.fragment("report/ci/junit.xml", new JunitXml(run.server(), tests, seconds));
    }

    private static Test test(Bug bug, boolean fails) {
        Finding finding = bug.simplest();
        Outcome harmless = finding.status() == Status.FIXED ? Outcome.PASSED : Outcome.SKIPPED;
        String message = finding.status() + ": " + bug.title();
        return new Test(
                bug.title() + " [" + finding.id() + "]",
                fails ? Outcome.FAILURE : harmless,
                message,
                String.join("\n", FindingText.of(finding)));
    }

    int failures() {
        return count(Outcome.FAILURE);
    }

    int errors() {
        return count(Outcome.ERROR);
    }

    int skipped() {
        return count(Outcome.SKIPPED);
    }

    private int count(Outcome outcome) {
        return (int) tests.stream().filter(test -> test.outcome() == outcome).count();
    }
}
