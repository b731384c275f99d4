package dev.xcheck.cli;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.text.TextFormat;
import dev.xcheck.tools.history.Doubt;
import dev.xcheck.tools.paste.PastedScript;
import dev.xcheck.tools.record.Recording;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "record",
        description = {
            "Run a program against a new server, and write what it did to streams as a case.",
            "The program finds the server in REDIS_URL, REDIS_HOST and REDIS_PORT, or as {port} in its arguments."
        },
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck record --target redis:8.8 -- node worker.js",
            "  xcheck record --port 6379 -- python3 repro.py",
            "  xcheck record -- ./runtest --host 127.0.0.1 --port {port} --single unit/type/stream"
        })
final class RecordCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535;

    @Parameters(
            paramLabel = "COMMAND",
            arity = "1..*",
            description = "The program and its arguments, after --. No shell reads them.")
    private List<String> program = new ArrayList<>();

    @Option(
            names = "--target",
            paramLabel = "T",
            description = "The server to start, as for the other commands. Also XCHECK_TARGET.")
    private @Nullable String target;

    @Option(
            names = "--server-arg",
            paramLabel = "A",
            description = "One more argument for the server; repeat it for each.")
    private List<String> serverArgs = new ArrayList<>();

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Listen here, for a program that has a fixed port. Default: any that is free.")
    private int port;

    @Option(
            names = "--to",
            paramLabel = "FILE",
            description = "The case to write. Default: recorded.case, or recorded-2.case and so on if that exists.")
    private @Nullable Path to;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new BadInputException("--port takes a number from 1 to " + HIGHEST_PORT);
        }
        Path file = to != null
                ? to
                : Stream.iterate(1, number -> number + 1)
                        .map(number -> Path.of("recorded" + (number > 1 ? "-" + number : "") + CaseFiles.EXTENSION))
                        .filter(Files::notExists)
                        .findFirst()
                        .orElseThrow();
        if (Files.isDirectory(file) || !Files.isWritable(file.toAbsolutePath().resolveSibling("."))) {
            throw new BadInputException("--to: cannot write " + file);
        }
        PrintWriter notes = command.commandLine().getErr();
        try (Recording recording = new Recording(CheckOptions.launcher(target, serverArgs, notes::println))) {
            int status = recording.run(program, port);
            if (status != 0) {
                notes.println("xcheck: the program ended with status " + status);
            }
            PastedScript recorded =
                    recording.read("what the program sent (does it use REDIS_URL or REDIS_PORT? If not, give --port)");
            Case written = Inputs.withEveryCheck(file.toString(), recorded)
                    .with(
                            Case.Header.TITLE,
                            "Recorded from " + Path.of(program.get(0)).getFileName());
            String doubts = recorded.doubts().stream().map(Doubt::what).collect(joining("; "));
            AtomicFiles.write(
                    file, CaseWriter.write(doubts.isEmpty() ? written : written.with(Case.Header.UNREAD, doubts)));
            recorded.doubts().forEach(doubt -> notes.println(Quoting.printable("xcheck: " + doubt.what())));
            command.commandLine()
                    .getOut()
                    .println(Quoting.printable("Wrote " + file + ", "
                            + TextFormat.count(recorded.script().steps().size(), "step")
                            + ". Give it to xcheck shrink or replay, with the same --target."));
        }
        return ExitCode.OK;
    }
}
