package dev.xcheck.io;

import java.io.IOException;

/** A supplier that can throw {@link java.io.IOException}. */
public interface IoTask<T> {
    T run() throws IOException;
}
