package dev.xcheck.tools.explain;

import static java.util.stream.Collectors.joining;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;

public final class Explanations {
    private Explanations() {}

    /** A case of these steps, one a line, with nodes of two entries. */
    public static Case of(String steps) {
        return CaseReader.read(
                "test",
                steps.lines()
                        .collect(joining("\n> ", "xcheck-case: 1\nconfig: stream-node-max-entries 2\n\n> ", "\n")));
    }
}
