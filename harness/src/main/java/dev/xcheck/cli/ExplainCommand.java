package dev.xcheck.cli;

import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.script.BadInputException;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.explain.playground.Playground;
import dev.xcheck.tools.history.Reading;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "explain",
        description = "Show a script on the model, step by step, as a page. Needs no server.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  xcheck explain",
            "  xcheck explain corpus/redis/defects/acked-after-destroy.case",
            "  xcheck explain --serve"
        })
final class ExplainCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65_535;

    @Parameters(
            paramLabel = "FILE",
            arity = "0..1",
            description = "A case, a pasted script, or - for standard input. Default: an example.")
    private @Nullable Path file;

    @Option(
            names = "--profile",
            paramLabel = "NAME",
            description =
                    "The release to show beside intended behaviour. Default: redis-8.2.3, or one that fails the case.")
    private @Nullable Release profile;

    @Option(names = "--out", paramLabel = "DIR", description = "Where explain.html goes. Default: ${DEFAULT-VALUE}.")
    private Path out = Reporting.DEFAULT_OUT;

    @Option(names = "--serve", description = "Serve a playground on loopback instead, until Ctrl-C.")
    private boolean serve;

    @Option(names = "--port", paramLabel = "N", description = "The playground's port. Default: any that is free.")
    private int port;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        if (port != 0 && (!serve || port < 0 || port > HIGHEST_PORT)) {
            throw new BadInputException("--port takes a number from 1 to " + HIGHEST_PORT + ", and needs --serve");
        }
        Inputs inputs = new Inputs(command.commandLine().getErr(), Reading.Clock.LOGGED);
        Case stored = file == null ? Explanation.example() : inputs.one(file);
        Explanation explanation =
                (profile == null ? Explanation.of(stored) : Explanation.of(stored, profile)).startingAt(inputs.start());
        if (serve) {
            try (Playground playground = new Playground(explanation, port)) {
                say("The playground is at " + playground.address() + " until you press Ctrl-C.");
                new CountDownLatch(1).await();
            }
        } else {
            say("Wrote " + new OutFolder(out).writeExplanation(explanation.toHtml()));
        }
        return ExitCode.OK;
    }

    private void say(String line) {
        PrintWriter terminal = command.commandLine().getOut();
        terminal.println(Quoting.printable(line));
        terminal.flush();
    }
}
