package dev.xcheck.generate;

/** Adds steps to a scene. */
interface Move {
    void make(Scene scene);
}
