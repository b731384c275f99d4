/** Stored cases: their format, the corpus and a user's baseline. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.cases;
