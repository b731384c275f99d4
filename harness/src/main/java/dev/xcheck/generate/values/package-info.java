/** IDs and fields that mean something in the stream at hand. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate.values;
