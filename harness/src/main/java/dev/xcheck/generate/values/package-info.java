/** IDs and fields chosen from the state of the selected stream. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate.values;
