package dev.xcheck.target.resolve;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.xcheck.io.IoTask;
import dev.xcheck.model.profile.Release;
import dev.xcheck.target.launch.PathPrograms;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** conda-forge's builds, each installed once into a folder of the user's cache. */
record CondaForge(PathPrograms programs, Path cache, Consumer<String> progress) {
    private static final Comparator<Release> BY_LINE =
            Comparator.comparingInt(Release::major).thenComparingInt(Release::minor);
    private static final Pattern LISTED = Pattern.compile("\"version\": *\"(\\d+\\.\\d+\\.\\d+)\"");
    private static final Duration LIST_LIFETIME = Duration.ofDays(1);
    private static final Duration LIMIT = Duration.ofMinutes(10);
    private static final String CHANNEL = "conda-forge";
    private static final String ONLY = "--override-channels";
    private static final String COMPLETE = ".installed";

    /** A file lock keeps out other processes, but not other threads. */
    private static final Object IN_THIS_JVM = new Object();

    /** The newest match that is installed; if none is, the newest that is offered. */
    PathPrograms.Installed get(VersionSpec wanted) throws IOException {
        Optional<Release> release = newest(wanted, installed(wanted.product()));
        if (release.isEmpty()) {
            release = newest(wanted, offered(wanted));
            install(release.orElseThrow(() -> new IOException("it offers no " + wanted)));
        }
        return new PathPrograms.Installed(
                folder(release.get()).resolve("bin").resolve(wanted.program()), release.get());
    }

    /** The nearest line after this one. Without a network, that is the nearest which is installed. */
    VersionSpec lineAfter(VersionSpec line) throws IOException {
        List<Release> installed = installed(line.product());
        try {
            return lineAfter(line, Stream.concat(installed.stream(), offered(line).stream()));
        } catch (IOException e) {
            if (installed.isEmpty()) {
                throw e;
            }
            return lineAfter(line, installed.stream());
        }
    }

    private static VersionSpec lineAfter(VersionSpec line, Stream<Release> releases) throws IOException {
        Release start = Release.of(line.product(), line.version());
        return releases.filter(release -> BY_LINE.compare(release, start) > 0)
                .min(BY_LINE)
                .map(VersionSpec::lineOf)
                .orElseThrow(() -> new IOException("it offers nothing newer than " + line));
    }

    private static Optional<Release> newest(VersionSpec wanted, List<Release> releases) {
        return releases.stream().filter(wanted::matches).max(BY_LINE.thenComparingInt(Release::patch));
    }

    private List<Release> installed(String product) throws IOException {
        if (!Files.isDirectory(cache)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(cache)) {
            return folders.filter(folder -> Files.exists(folder.resolve(COMPLETE)))
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> name.startsWith(product + "-"))
                    .map(name -> Release.of(product, name.substring(product.length() + 1)))
                    .toList();
        }
    }

    /** Asking takes seconds, which every run would pay while its release is not offered. So the answer is kept. */
    private List<Release> offered(VersionSpec wanted) throws IOException {
        Path list = cache.resolve(wanted.program() + ".versions");
        return exclusively(() -> {
            if (!Files.exists(list)
                    || Files.getLastModifiedTime(list)
                            .toInstant()
                            .isBefore(Instant.now().minus(LIST_LIFETIME))) {
                Path conda = conda();
                progress.accept("asking conda-forge for its builds of " + wanted.program());
                Files.write(list, search(conda, wanted.program()));
            }
            return Files.readAllLines(list).stream()
                    .map(version -> Release.of(wanted.product(), version))
                    .toList();
        });
    }

    private static List<String> search(Path conda, String name) throws IOException {
        String found = PathPrograms.output(LIMIT, conda, "search", "--json", ONLY, "-c", CHANNEL, name);
        List<String> versions = LISTED.matcher(found)
                .results()
                .map(version -> version.group(1))
                .distinct()
                .toList();
        if (versions.isEmpty()) {
            throw new IOException(conda.getFileName() + " finds no " + name + "; is there a network?");
        }
        return versions;
    }

    private void install(Release release) throws IOException {
        Path folder = folder(release);
        String spec = VersionSpec.lineOf(release).program() + "==" + release.version();
        exclusively(() -> {
            if (!Files.exists(folder.resolve(COMPLETE))) {
                Path conda = conda();
                progress.accept("installing " + release + " from conda-forge into " + folder);
                // What an interrupted install has left would make the next one fail.
                PathPrograms.output(LIMIT, Path.of("rm"), "-rf", "--", folder.toString());
                PathPrograms.output(
                        LIMIT, conda, "create", "-q", "-y", ONLY, "-c", CHANNEL, "-p", folder.toString(), spec);
                Files.createFile(folder.resolve(COMPLETE));
            }
            return folder;
        });
    }

    private <T> T exclusively(IoTask<T> task) throws IOException {
        synchronized (IN_THIS_JVM) {
            try (FileChannel file =
                    FileChannel.open(Files.createDirectories(cache).resolve("lock"), CREATE, WRITE)) {
                file.lock();
                return task.run();
            }
        }
    }

    private Path conda() throws IOException {
        return programs.named("micromamba", "mamba", "conda")
                .findFirst()
                .orElseThrow(() -> new IOException("there is no micromamba, mamba or conda on PATH"));
    }

    private Path folder(Release release) {
        return cache.resolve(release.product() + "-" + release.version());
    }
}
