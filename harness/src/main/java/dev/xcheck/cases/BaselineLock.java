package dev.xcheck.cases;

import static java.util.stream.Collectors.joining;

import dev.xcheck.io.ListFiles;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What worked when a baseline was written, so that the gate fails if it stops working.
 *
 * @param passed the known defects that the server did not have, by ID
 * @param ran the checks, features and capabilities that could be used, by name
 */
public record BaselineLock(SortedSet<String> passed, SortedSet<String> ran) {
    public static final BaselineLock NONE = new BaselineLock(new TreeSet<>(), new TreeSet<>());

    static final String FILE = "baseline.lock";

    private static final Pattern ENTRY = Pattern.compile("(passed|ran)\\s*:\\s*([a-z0-9-]+)");

    static BaselineLock read(Path file) {
        BaselineLock lock = new BaselineLock(new TreeSet<>(), new TreeSet<>());
        for (Matcher entry : ListFiles.read(file, BaselineLock::entry)) {
            (entry.group(1).equals("passed") ? lock.passed : lock.ran).add(entry.group(2));
        }
        return lock;
    }

    private static Matcher entry(String line) {
        Matcher entry = ENTRY.matcher(line);
        if (!entry.matches()) {
            throw new IllegalArgumentException("expected 'passed: ID' or 'ran: NAME'");
        }
        return entry;
    }

    String text() {
        return Stream.of(
                        Stream.of("# Written by xcheck gate --update-baseline. The gate fails if any of this is lost."),
                        passed.stream().map(id -> "passed: " + id),
                        ran.stream().map(name -> "ran: " + name))
                .flatMap(lines -> lines)
                .collect(joining("\n", "", "\n"));
    }
}
