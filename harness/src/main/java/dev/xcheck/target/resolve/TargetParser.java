package dev.xcheck.target.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.io.Environment;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Settings;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.external.ExternalServer;
import dev.xcheck.target.external.ExternalServerOptions;
import dev.xcheck.target.external.ServerUrl;
import dev.xcheck.target.launch.ContainerLauncher;
import dev.xcheck.target.launch.Launcher;
import dev.xcheck.target.launch.PathPrograms;
import dev.xcheck.target.launch.ProcessLauncher;
import dev.xcheck.target.launch.ProcessServer;
import dev.xcheck.target.run.ServerTarget;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what a user names as the target into one. */
public final class TargetParser {
    private static final Pattern RELEASE = Pattern.compile("(redis|valkey):(\\d{1,6}(?:\\.\\d{1,6}){0,2})");
    private static final Pattern KIND = Pattern.compile("(exec|docker|cmd):(.+)");
    private static final String KINDS =
            "redis:VERSION, valkey:VERSION, docker:IMAGE, exec:PATH, cmd:'PROGRAM ARGUMENTS' or a redis:// URL";

    private static final String AGAINST_PASSWORD_VARIABLE = "XCHECK_AGAINST_PASSWORD";

    private TargetParser() {}

    /**
     * Finds the server, which may mean a download, but does not start it.
     *
     * @param target empty for the default, which alone may be substituted
     * @param serverArgs flags for the server
     * @param external what its owner allows, if it is running already
     * @param progress is told, a line at a time, of whatever takes long or is left behind
     * @throws BadInputException if the target is not spelled as one
     * @throws NoServerException if it cannot be had
     */
    public static ServerTarget resolve(
            Optional<String> target,
            List<String> serverArgs,
            ExternalServerOptions external,
            Consumer<String> progress) {
        return resolve(target, serverArgs, external, Environment.variable(ServerUrl.PASSWORD_VARIABLE), progress);
    }

    /** As {@link #resolve}, for {@code --against}. That server may be in production, and has its own password. */
    public static ServerTarget reference(String name, ExternalServerOptions external, Consumer<String> progress) {
        ExternalServerOptions careful = new ExternalServerOptions(
                false, external.allowData(), external.cacert().filter(file -> ServerUrl.isTls(name)));
        try {
            return resolve(
                    Optional.of(name), List.of(), careful, Environment.variable(AGAINST_PASSWORD_VARIABLE), progress);
        } catch (BadInputException e) {
            throw new BadInputException(String.valueOf(e.getMessage())
                    .replace("--target", "--against")
                    .replace(ServerUrl.PASSWORD_VARIABLE, AGAINST_PASSWORD_VARIABLE));
        }
    }

    private static ServerTarget resolve(
            Optional<String> target,
            List<String> serverArgs,
            ExternalServerOptions external,
            Optional<String> password,
            Consumer<String> progress) {
        Optional<ServerUrl> url =
                target.map(String::strip).filter(ServerUrl::isMeant).map(text -> ServerUrl.parse(text, password));
        if (external.cacert().isPresent() && url.filter(ServerUrl::tls).isEmpty()) {
            throw new BadInputException("--cacert needs a rediss:// target");
        }
        if (url.isEmpty()) {
            return toStart(target, serverArgs, progress);
        }
        if (!serverArgs.isEmpty()) {
            throw new BadInputException("--server-arg cannot be given to a server that is running already");
        }
        return new ExternalServer(url.get(), external, progress).asTarget();
    }

    private static ServerTarget toStart(Optional<String> target, List<String> serverArgs, Consumer<String> progress) {
        for (String parameter : Settings.DEFAULT_CONFIG.keySet()) {
            if (serverArgs.contains("--" + parameter)) {
                throw new BadInputException(
                        "--server-arg: " + parameter + " would have no effect, since every script sets it");
            }
        }
        PathPrograms programs = new PathPrograms(Environment.variable("PATH").orElse(""));
        // A lambda, so that Testcontainers is not even loaded for a target that needs no container.
        ServerResolver.Images images = image -> ContainerLauncher.of(image, serverArgs, progress);
        CondaForge conda = new CondaForge(
                programs, Environment.userCache().resolve("xcheck").resolve("servers"), progress);
        // An engine can hold the image and still fail to run or to publish it. The next source is then tried.
        ServerResolver resolver =
                new ServerResolver(image -> ServerTarget.tried(images.get(image)), programs, conda, serverArgs);
        if (target.isEmpty()) {
            return resolver.byDefault();
        }
        String name = target.get().strip();
        Matcher release = RELEASE.matcher(name);
        if (release.matches()) {
            return resolver.named(new VersionSpec(release.group(1), release.group(2)));
        }
        Matcher kind = KIND.matcher(name);
        if (!kind.matches()) {
            // It may be a misspelt URL, with a password.
            String shown = ServerUrl.withoutSecrets(name.replaceFirst("(?s).*@", "***@"));
            throw new BadInputException("--target: '" + shown + "' is no target; use " + KINDS);
        }
        try {
            if (kind.group(1).equals("docker")) {
                return new ServerTarget(images.get(kind.group(2)));
            }
            if (kind.group(1).equals("cmd")) {
                return new ServerTarget(command(kind.group(2), serverArgs, programs));
            }
            Path program = program(kind.group(2), programs);
            return new ServerTarget(ProcessLauncher.ofRedis("program " + program, program, serverArgs));
        } catch (IOException e) {
            throw new NoServerException("cannot get " + name + ": " + e.getMessage(), e);
        } catch (InvalidPathException e) {
            throw new BadInputException("--target: the path is not valid: " + e.getReason());
        }
    }

    /** The line is split at spaces outside quotes. No shell sees it. */
    private static Launcher command(String line, List<String> serverArgs, PathPrograms programs) throws IOException {
        List<String> words = new ArrayList<>();
        try {
            Quoting.split(Bytes.of(line)).forEach(word -> words.add(new String(word.toArray(), UTF_8)));
        } catch (IllegalArgumentException e) {
            throw new BadInputException("--target: in the command, " + e.getMessage());
        }
        words.addAll(serverArgs);
        if (words.stream().skip(1).noneMatch(word -> word.contains(ProcessServer.PORT))) {
            throw new BadInputException("--target: the command must tell the server where to listen, as in"
                    + " cmd:'kvrocks --bind 127.0.0.1 --port {port} --dir {dir}'");
        }
        Path program = program(words.get(0), programs);
        return new ProcessLauncher("program " + program, program, words.subList(1, words.size()));
    }

    /** A shell expands no tilde after {@code exec:}, and people expect a bare name to be looked for on PATH. */
    private static Path program(String name, PathPrograms programs) throws IOException {
        Path file = name.startsWith("~/")
                ? Environment.home().resolve(name.substring(2))
                : Path.of(name).toAbsolutePath();
        if (PathPrograms.isProgram(file)) {
            return file;
        }
        Optional<Path> onPath =
                name.contains("/") ? Optional.empty() : programs.named(name).findFirst();
        return onPath.orElseThrow(() -> new IOException(file + " is not an executable file"));
    }
}
