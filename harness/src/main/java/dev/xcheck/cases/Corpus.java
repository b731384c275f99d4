package dev.xcheck.cases;

import dev.xcheck.io.AtomicFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cases that come with xcheck, and a user's folder of further ones. */
public final class Corpus {
    private static final String BUNDLED = "/dev/xcheck/corpus/bundled";

    private static @Nullable List<Case> bundled;

    private Corpus() {}

    /** The bundled cases, then those in the folder that are not mere copies of them. */
    public static List<Case> with(Path folder) {
        List<Case> own = CaseFiles.under(folder);
        if (own.isEmpty()) {
            return bundled();
        }
        Set<String> texts = new HashSet<>();
        return Stream.concat(bundled().stream(), own.stream())
                .filter(stored -> texts.add(CaseWriter.write(stored)))
                .toList();
    }

    public static synchronized List<Case> bundled() {
        if (bundled == null) {
            bundled = readBundled();
        }
        return bundled;
    }

    private static List<Case> readBundled() {
        URL folder = Objects.requireNonNull(Corpus.class.getResource(BUNDLED), "the bundled corpus is missing");
        try {
            List<Case> cases = new ArrayList<>();
            for (String name : namesUnder(folder)) {
                try (InputStream in = Objects.requireNonNull(Corpus.class.getResourceAsStream(BUNDLED + "/" + name))) {
                    cases.add(CaseFiles.read("corpus/" + name, in));
                }
            }
            return List.copyOf(cases);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Opening the jar as a file system would spare the first branch, but takes a tenth of the time to start. */
    private static List<String> namesUnder(URL folder) throws IOException, URISyntaxException {
        if (folder.openConnection() instanceof JarURLConnection jar) {
            String prefix = BUNDLED.substring(1) + "/";
            return jar.getJarFile().stream()
                    .map(JarEntry::getName)
                    .filter(name -> name.startsWith(prefix) && name.endsWith(CaseFiles.EXTENSION))
                    .map(name -> name.substring(prefix.length()))
                    .sorted()
                    .toList();
        }
        Path root = Path.of(folder.toURI());
        return CaseFiles.pathsUnder(root).stream()
                .map(path -> root.relativize(path).toString())
                .toList();
    }

    /** Files a finding and says where. A case already filed under its fingerprint stays: someone may have edited it. */
    public static Optional<Path> file(Path folder, Case found) {
        Path file = folder.resolve(found.id() + CaseFiles.EXTENSION);
        if (Files.exists(file)) {
            return Optional.empty();
        }
        AtomicFiles.write(file, CaseWriter.write(found));
        return Optional.of(file);
    }
}
