package dev.xcheck.report.ci;

import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.Phrases;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import dev.xcheck.text.EnumNames;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** junit.xml: a test for the run as a whole, and one for each bug. A bug that fails nothing is a skipped test. */
public final class JunitXml {
    private static final String PASSED = "";

    /** {@code outcome} is the name of the element that says so. */
    private record Test(String name, String outcome, String message, String detail) {}

    private JunitXml() {}

    public static String write(RunResult run) {
        List<Test> tests = new ArrayList<>();
        boolean judged = run.verdict() == Verdict.PASS || run.verdict() == Verdict.FAIL;
        tests.add(new Test(
                EnumNames.of(run.terms().mode()) + " reaches a verdict",
                judged ? PASSED : "error",
                Phrases.verdictLine(run),
                run.doubt().orElse("")));
        run.differences().lost().forEach(what -> tests.add(new Test(what, "failure", what, "")));
        run.bugs().forEach(bug -> tests.add(test(bug, run)));
        try {
            return render(run, tests);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Test test(Bug bug, RunResult run) {
        Finding simplest = bug.simplest();
        String harmless = simplest.status() == Status.FIXED ? PASSED : "skipped";
        return new Test(
                simplest.id(),
                run.failsOn(bug) ? "failure" : harmless,
                simplest.status() + ": " + simplest.title(),
                String.join("\n", FindingText.of(simplest)));
    }

    private static String render(RunResult run, List<Test> tests) throws XMLStreamException {
        StringWriter text = new StringWriter();
        XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeCharacters("\n");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", Quoting.printable("xcheck " + run.server()));
        xml.writeAttribute("tests", Integer.toString(tests.size()));
        xml.writeAttribute("failures", count(tests, "failure"));
        xml.writeAttribute("errors", count(tests, "error"));
        xml.writeAttribute("skipped", count(tests, "skipped"));
        xml.writeAttribute("time", String.format(Locale.ROOT, "%.3f", run.seconds()));
        for (Test test : tests) {
            xml.writeCharacters("\n  ");
            render(xml, test, "xcheck." + Quoting.printable(run.server().name()));
        }
        xml.writeCharacters("\n");
        xml.writeEndDocument();
        xml.close();
        return text + "\n";
    }

    private static void render(XMLStreamWriter xml, Test test, String suite) throws XMLStreamException {
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", suite);
        xml.writeAttribute("name", test.name());
        xml.writeAttribute("time", "0");
        if (!test.outcome().equals(PASSED)) {
            xml.writeStartElement(test.outcome());
            xml.writeAttribute("message", Quoting.printable(test.message()));
            xml.writeCharacters(Quoting.printable(test.detail()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<Test> tests, String outcome) {
        return Long.toString(
                tests.stream().filter(test -> test.outcome().equals(outcome)).count());
    }
}
