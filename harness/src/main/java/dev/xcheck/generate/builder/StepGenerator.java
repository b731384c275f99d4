package dev.xcheck.generate.builder;

/** Adds steps to a script. */
public interface StepGenerator {
    void generate(ScriptBuilder builder);
}
