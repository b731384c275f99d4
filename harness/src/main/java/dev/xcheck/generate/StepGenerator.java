package dev.xcheck.generate;

/** Adds steps to a scene. */
interface StepGenerator {
    void generate(ScriptBuilder builder);
}
