package dev.xcheck.mutation;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The classes that are measured: all of the model that stands for something a server does. */
final class ModelClasses {
    /** The system property that names the folder of the model's class files. */
    static final String FOLDER = "xcheck.classes";

    private static final String PACKAGE = "dev.xcheck.model.";
    private static final Path SOURCES = Path.of("model/src/main/java");

    /**
     * Release ranges, the comparing and printing of replies, marks, reasons for {@code explain}, and copies. */
    private static final List<String> NO_BEHAVIOUR = List.of(
            "profile.",
            "reply.Reply",
            "reply.Quoting",
            "coverage.",
            "state.Removal",
            "command.Propagation",
            "state.AofRewrite");

    private ModelClasses() {}

    static Path folder() {
        return Path.of(System.getProperty(FOLDER));
    }

    static List<String> names() {
        try (Stream<Path> files = Files.walk(folder())) {
            return files.map(file -> folder().relativize(file).toString().replace('/', '.'))
                    .filter(name -> name.startsWith(PACKAGE) && name.endsWith(".class") && !name.contains("-"))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .filter(name -> NO_BEHAVIOUR.stream().noneMatch(start -> name.startsWith(PACKAGE + start)))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Path classFile(String name) {
        return folder().resolve(name.replace('.', '/') + ".class");
    }

    static Path source(String name) {
        return SOURCES.resolve(name.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
    }

    /** The name of the outermost class, without its package. */
    static String simpleName(String name) {
        return name.replaceAll(".*\\.|\\$.*", "");
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }
}
