package dev.xcheck.report.folder;

import static dev.xcheck.report.ReportFiles.BUG_REPORT;
import static dev.xcheck.report.ReportFiles.CASE;
import static dev.xcheck.report.ReportFiles.EXPLANATION;
import static dev.xcheck.report.ReportFiles.FINDINGS;
import static dev.xcheck.report.ReportFiles.JUNIT;
import static dev.xcheck.report.ReportFiles.MATRIX;
import static dev.xcheck.report.ReportFiles.PAGE;
import static dev.xcheck.report.ReportFiles.REPORT;
import static dev.xcheck.report.ReportFiles.REPRO;
import static dev.xcheck.report.ReportFiles.SERVERS;
import static dev.xcheck.report.ReportFiles.SERVER_LOG;
import static dev.xcheck.report.ReportFiles.SUMMARY;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.io.RealPaths;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.report.RunChanges;
import dev.xcheck.report.ci.JunitXml;
import dev.xcheck.report.ci.Summary;
import dev.xcheck.report.html.RunPage;
import dev.xcheck.report.json.ReportJson;
import dev.xcheck.report.matrix.Matrix;
import dev.xcheck.report.matrix.MatrixJson;
import dev.xcheck.report.matrix.MatrixPage;
import dev.xcheck.report.matrix.MatrixText;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.tools.export.Export;
import dev.xcheck.tools.export.Repro;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The folder that {@code --out} names: a run's reports, and a folder for each finding. */
public record OutFolder(Path root) {

    public Path page() {
        return root.resolve(PAGE);
    }

    public Path repro(Finding finding) {
        return root.resolve(ReportFiles.of(finding, REPRO));
    }

    /** The server's log that a run left beside one of its cases. */
    public static Optional<String> serverLogBeside(Path caseFile) {
        Path log = caseFile.resolveSibling(SERVER_LOG);
        return Optional.of(log)
                .filter(file -> caseFile.endsWith(CASE) && Files.exists(file))
                .map(file -> AtomicFiles.reading(file, () -> Files.readString(file)));
    }

    /**
     * The finding that a run has filed in this file, with all its evidence. Empty once the case has been moved or
     * edited.
     */
    public static Optional<Repro> findingIn(Path caseFile, Case stored) {
        Path file = caseFile.toAbsolutePath().normalize();
        if (!file.endsWith(Path.of(FINDINGS, stored.id(), CASE))) {
            return Optional.empty();
        }
        String text = CaseWriter.write(stored);
        return new OutFolder(file.resolveSibling("../..").normalize())
                .read()
                .flatMap(run -> run.findings().stream()
                        .filter(finding -> CaseWriter.write(finding.asCase()).equals(text))
                        .findFirst()
                        .map(finding -> Repro.of(finding, run)));
    }

    /** The run that was written here, if it got as far as its report. */
    public Optional<RunResult> read() {
        return Optional.of(root.resolve(REPORT)).filter(Files::exists).map(ReportJson::read);
    }

    /**
     * Removes an earlier run's files, and nothing else, so that its verdict cannot pass for this run's. Fails before
     * anything is changed if a user's file is in the way, or if the folder cannot be written.
     *
     * @return the copies that were made of files which someone has edited
     */
    public List<Path> prepare(List<Path> inputs) {
        return clear(new EarlierRunFiles(inputs));
    }

    /** As {@link #prepare(List)}, for the folder of each server too. */
    public List<Path> prepare(Matrix matrix) {
        EarlierRunFiles leftovers = new EarlierRunFiles(List.of());
        matrix.columns().forEach(column -> leftovers.find(root.resolve(matrix.folder(column))));
        return clear(leftovers);
    }

    private List<Path> clear(EarlierRunFiles leftovers) {
        leftovers.find(root);
        try {
            List<Path> edited = new EditedFiles(root).save(leftovers.all());
            AtomicFiles.write(root.resolve(REPORT), "");
            Files.delete(root.resolve(REPORT));
            leftovers.remove();
            return edited;
        } catch (IOException e) {
            throw AtomicFiles.cannot("clear", root, e);
        }
    }

    /** Whether writing here would replace the report in that folder. */
    public boolean holds(Path folder) {
        return RealPaths.of(folder).equals(RealPaths.of(root))
                || (RealPaths.isWithin(folder, root.resolve(SERVERS)) && Files.exists(root.resolve(MATRIX)));
    }

    /** Whether a case that is written or removed here can be at that path, or below it. */
    public boolean sharesCasesWith(Path path) {
        return RealPaths.isWithin(root, path)
                || RealPaths.overlap(root.resolve(FINDINGS), path)
                || RealPaths.overlap(root.resolve(SERVERS), path);
    }

    /** Writes the page of {@code explain}, and says where. */
    public Path writeExplanation(String html) {
        OwnFiles.among(root, EXPLANATION);
        AtomicFiles.write(root.resolve(EXPLANATION), html);
        return root.resolve(EXPLANATION);
    }

    public void write(RunResult run) {
        write(run, Optional.empty());
    }

    /** Writes report.json last: where it is, all that it names is too. */
    public void write(RunResult run, Optional<RunChanges> since) {
        writeFiles(run, since, RunPage.Place.ALONE);
        recordChecksums();
    }

    private void recordChecksums() {
        EarlierRunFiles written = new EarlierRunFiles(List.of());
        written.find(root);
        new EditedFiles(root).record(written.all());
    }

    private void writeFiles(RunResult run, Optional<RunChanges> since, RunPage.Place place) {
        // A run takes long enough for a user's file to have come since the folder was prepared.
        new EarlierRunFiles(List.of()).find(root);
        Set<String> written = new HashSet<>();
        for (Bug bug : run.bugs()) {
            bug.members().stream().filter(member -> written.add(member.id())).forEach(member -> write(member, run));
        }
        AtomicFiles.write(root.resolve(JUNIT), JunitXml.write(run));
        AtomicFiles.write(root.resolve(SUMMARY), Summary.write(run, since));
        AtomicFiles.write(page(), RunPage.write(run, since, place));
        AtomicFiles.write(root.resolve(REPORT), ReportJson.write(run));
    }

    /** Writes each server's own reports, and then the table. */
    public void write(Matrix matrix) {
        matrix.columns()
                .forEach(column -> new OutFolder(root.resolve(matrix.folder(column)))
                        .writeFiles(column.run(), matrix.changesUpTo(column), RunPage.Place.UNDER_MATRIX));
        AtomicFiles.write(root.resolve(SUMMARY), MatrixText.markdown(matrix));
        AtomicFiles.write(page(), MatrixPage.write(matrix));
        AtomicFiles.write(root.resolve(MATRIX), MatrixJson.write(matrix));
        recordChecksums();
    }

    private void write(Finding finding, RunResult run) {
        Path folder = root.resolve(FINDINGS).resolve(finding.id());
        Repro repro = Repro.of(finding, run);
        AtomicFiles.write(folder.resolve(REPRO), Export.reproFile(repro));
        boolean unused = folder.resolve(REPRO).toFile().setExecutable(true, false);
        AtomicFiles.write(folder.resolve(CASE), CaseWriter.write(finding.asCase()));
        AtomicFiles.write(folder.resolve(BUG_REPORT), Export.bugReport(repro));
        finding.serverLog()
                .filter(log -> finding.asCase().isOfFault())
                .ifPresent(log -> AtomicFiles.write(folder.resolve(SERVER_LOG), log));
    }
}
