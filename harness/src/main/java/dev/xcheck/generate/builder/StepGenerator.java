package dev.xcheck.generate.builder;

/** Adds steps to a scene. */
public interface StepGenerator {
    void generate(ScriptBuilder builder);
}
