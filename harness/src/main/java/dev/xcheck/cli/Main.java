package dev.xcheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Severity;
import dev.xcheck.io.Build;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.external.ServerUrl;
import dev.xcheck.target.run.Level;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.InternalErrors;
import dev.xcheck.tools.export.ExportFormat;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Function;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.TypeConversionException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point, and the one place where a failure becomes a message and an exit code. */
@Command(
        name = "xcheck",
        description = "Checks a server's Redis Streams against an exact model.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        subcommands = {
            FuzzCommand.class,
            GateCommand.class,
            RecordCommand.class,
            ReplayCommand.class,
            ShrinkCommand.class,
            ExportCommand.class,
            ExplainCommand.class,
            ReportCommand.class,
            CompletionCommand.class
        },
        scope = ScopeType.INHERIT,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 100,
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:Checked, and nothing new",
            "1:At least one new finding",
            "2:Bad usage or bad input",
            "3:No verdict",
            "130:Interrupted",
            "143:Ended by SIGTERM"
        },
        footerHeading = "%nExamples:%n",
        footer = {"  xcheck fuzz", "  xcheck gate --target exec:src/redis-server", "  xcheck gate --help"})
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        // In the C locale of most CI images, Java would print a ? for each letter beyond ASCII, also in an export.
        CommandLine line = commandLine()
                .setOut(new PrintWriter(System.out, true, UTF_8))
                .setErr(new PrintWriter(System.err, true, UTF_8));
        System.exit(execute(line, args));
    }

    static CommandLine commandLine() {
        CommandLine line = new CommandLine(new Main());

        line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setParameterExceptionHandler((e, args) -> args.length == 0 ? usage(e.getCommandLine()) : misuse(e))
                .setExecutionExceptionHandler((e, failed, parsed) -> failure(e, failed.getErr()));
        convert(line, Duration.class, Durations::parse);
        convert(line, Shard.class, Shard::parse);
        convert(line, Release.class, Profile::release);
        convert(line, CheckKind.class, name -> EnumNames.parse(CheckKind.class, name));
        convert(line, Level.class, name -> EnumNames.parse(Level.class, name));
        convert(line, Severity.class, name -> EnumNames.parse(Severity.class, name));
        convert(line, ExportFormat.class, name -> EnumNames.parse(ExportFormat.class, name));
        return line;
    }

    static int execute(CommandLine line, String... args) {
        try {
            return line.execute(args);
        } catch (VirtualMachineError | LinkageError e) {
            // Left alone, it would end the JVM with 1, which means a finding.
            return failure(e, line.getErr());
        }
    }

    private static <T> void convert(CommandLine line, Class<T> type, Function<String, T> parser) {
        line.registerConverter(type, text -> {
            try {
                return parser.apply(text);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(e.getMessage());
            }
        });
    }

    private static int usage(CommandLine line) {
        line.usage(line.getErr());
        return ExitCode.USAGE;
    }

    private static int misuse(ParameterException e) {
        PrintWriter err = e.getCommandLine().getErr();
        err.println(shown(complaint(e)));
        UnmatchedArgumentException.printSuggestions(e, err);
        err.println("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
        return ExitCode.USAGE;
    }

    /** The message for bad usage. It omits what follows an unknown option, which in {@code -a secret} is a password. */
    private static String complaint(ParameterException e) {
        if (e instanceof UnmatchedArgumentException unmatched && unmatched.isUnknownOption()) {
            return "Unknown option: '" + unmatched.getUnmatched().get(0).split("=", 2)[0] + "'";
        }
        return String.valueOf(e.getMessage());
    }

    private static String shown(String message) {
        return Quoting.printable("xcheck: " + ServerUrl.withoutSecrets(message));
    }

    private static int failure(Throwable e, PrintWriter err) {
        if (e instanceof BadInputException || e instanceof NoServerException) {
            err.println(shown(String.valueOf(e.getMessage())));
        } else if (System.getenv("XCHECK_DEBUG") != null) {
            e.printStackTrace(err);
        } else {
            err.println(shown(InternalErrors.describe(e)));
            err.println("Please report it, with the output of the same command under XCHECK_DEBUG=1.");
        }
        err.flush();
        return e instanceof BadInputException ? ExitCode.USAGE : Verdict.NO_VERDICT.exitCode();
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {Build.current().toString()};
        }
    }
}
