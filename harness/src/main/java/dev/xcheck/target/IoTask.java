package dev.xcheck.target;

import java.io.IOException;

/** Work that gives a result, unless the world outside gets in its way. */
interface IoTask<T> {
    T run() throws IOException;
}
