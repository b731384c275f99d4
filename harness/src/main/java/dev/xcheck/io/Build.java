package dev.xcheck.io;

import java.util.List;

/** Which xcheck this is. The commit is {@code unknown} for a build that was not made in a Git checkout. */
public record Build(String version, String commit) {
    public static Build current() {
        List<String> lines = Resources.text("build.txt").lines().toList();
        return new Build(lines.get(0), lines.get(1));
    }

    @Override
    public String toString() {
        return "xcheck " + version + " (" + commit + ")";
    }
}
