package dev.xcheck.script;

/** How closely a server's state can be read, and so compared. */
public enum Fidelity {
    /** It stores streams as Redis does, and one dump shows all of a stream. */
    EXACT,
    /** It has a layout of its own, or its dump leaves things out: state is read through ordinary commands. */
    PORTABLE
}
