package dev.xcheck.report;

import dev.xcheck.result.Finding;

/** The names of the files in a report's folder. */
public final class ReportFiles {

    public static final String PAGE = "index.html";
    public static final String EXPLANATION = "explain.html";
    public static final String SERVERS = "servers";
    public static final String MATRIX = "matrix.json";
    public static final String REPORT = "report.json";
    public static final String JUNIT = "junit.xml";
    public static final String SUMMARY = "summary.md";
    public static final String FINDINGS = "findings";
    public static final String CASE = "finding.case";
    public static final String REPRO = "repro.sh";
    public static final String BUG_REPORT = "bug-report.md";
    public static final String SERVER_LOG = "server.log";

    private ReportFiles() {}

    /** What follows {@code #} in the address of a finding in {@link #PAGE}. */
    public static String anchorOf(String findingId) {
        return "finding-" + findingId;
    }

    /** The same for the reason why a case was not run. */
    public static String anchorOfCase(String caseId) {
        return "case-" + caseId;
    }

    /** The path of one of a finding's files, within the report's folder. */
    public static String of(Finding finding, String name) {
        return FINDINGS + "/" + finding.id() + "/" + name;
    }
}
