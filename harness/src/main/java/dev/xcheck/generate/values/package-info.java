/** IDs and fields that mean something in the stream at hand. */
@NullMarked
package dev.xcheck.generate.values;

import org.jspecify.annotations.NullMarked;
