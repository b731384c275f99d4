package dev.xcheck.cli;

import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Script;
import dev.xcheck.tools.export.Export;
import dev.xcheck.tools.export.ExportFormat;
import dev.xcheck.tools.export.ExportResult;
import dev.xcheck.tools.export.Repro;
import dev.xcheck.tools.history.Reading;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Print a case as a script, a test or a bug report. Needs no server.",
        footerHeading = "%nExamples:%n",
        footer = {"  xcheck export corpus/redis/defects/acked-after-destroy.case --as tcl"})
final class ExportCommand implements Callable<Integer> {
    @Parameters(paramLabel = "CASE", description = "A case file, or - for standard input.")
    private Path file = Path.of("-");

    @Option(
            names = "--as",
            paramLabel = "FORMAT",
            required = true,
            description = "redis-cli, sh, junit, tcl or markdown.")
    private ExportFormat format = ExportFormat.SH;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description =
                    "The release whose replies to expect. Default: that of a finding's run; else redis-8.2, or the first after it that has the case's commands.")
    private @Nullable Release profile;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() {
        CommandLine line = command.commandLine();
        Case stored = new Inputs(line.getErr(), Reading.Clock.COMPRESSED).one(file);
        Repro repro = (profile == null ? OutFolder.findingIn(file, stored) : Optional.<Repro>empty())
                .orElseGet(() -> Repro.of(
                        stored,
                        Profile.of(profile == null ? firstToUnderstand(stored.script()) : profile),
                        OutFolder.serverLogBeside(file)));
        ExportResult export = Export.of(repro, format);
        if (export instanceof ExportResult.Unavailable unavailable) {
            throw new BadInputException(
                    stored.source() + " cannot be exported as " + format + ": " + unavailable.reason());
        }
        line.getOut().print(((ExportResult.Text) export).text());
        line.getOut().flush();
        return ExitCode.OK;
    }

    private static Release firstToUnderstand(Script script) {
        Release usual = Profile.release("redis-8.2");
        return Profile.lines().stream()
                .dropWhile(line -> !line.equals(usual))
                .filter(line -> script.keywords().allMatch(Profile.of(line)::knows))
                .findFirst()
                .orElse(usual);
    }
}
