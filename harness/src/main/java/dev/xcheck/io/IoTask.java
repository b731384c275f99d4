package dev.xcheck.io;

import java.io.IOException;

/** Work that gives a result, unless the world outside gets in its way. */
public interface IoTask<T> {
    T run() throws IOException;
}
