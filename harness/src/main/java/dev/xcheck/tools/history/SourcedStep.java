package dev.xcheck.tools.history;

import dev.xcheck.script.Step;

/** A step, and where in a text it came from. */
public record SourcedStep(Step step, Source source) {
    SourcedStep with(Step changed) {
        return new SourcedStep(changed, source);
    }
}
