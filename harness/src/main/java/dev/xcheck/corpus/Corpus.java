package dev.xcheck.corpus;

import dev.xcheck.finding.Case;
import dev.xcheck.finding.CaseWriter;
import dev.xcheck.finding.Finding;
import dev.xcheck.script.WholeFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The cases that come with xcheck, and a user's folder of further ones. */
public final class Corpus {
    private static final String BUNDLED = "/dev/xcheck/corpus/bundled";

    private Corpus() {}

    /** The bundled cases, then those in the folder that are not mere copies of them. */
    public static List<Case> with(Path folder) {
        Set<String> texts = new HashSet<>();
        return Stream.concat(bundled().stream(), CaseFiles.under(folder).stream())
                .filter(stored -> texts.add(CaseWriter.write(stored)))
                .toList();
    }

    public static List<Case> bundled() {
        URL folder = Objects.requireNonNull(Corpus.class.getResource(BUNDLED), "the bundled corpus is missing");
        try {
            if (!(folder.openConnection() instanceof JarURLConnection jar)) {
                return readBundled(Path.of(folder.toURI()));
            }
            try (FileSystem files =
                    FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))) {
                return readBundled(files.getPath(BUNDLED));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Case> readBundled(Path folder) {
        return CaseFiles.pathsUnder(folder).stream()
                .map(path -> {
                    Case read = CaseFiles.read(path);
                    return new Case("corpus/" + folder.relativize(path), read.headers(), read.script(), read.replies());
                })
                .toList();
    }

    /** Files a finding and says where. A case already filed under its identity stays: someone may have edited it. */
    public static Optional<Path> file(Path folder, Finding finding) {
        Path file = folder.resolve(finding.id() + CaseFiles.EXTENSION);
        if (Files.exists(file)) {
            return Optional.empty();
        }
        WholeFiles.write(file, CaseWriter.write(finding.asCase()));
        return Optional.of(file);
    }
}
