/** Stored cases: their format, the corpus and a user's baseline. */
@NullMarked
package dev.xcheck.cases;

import org.jspecify.annotations.NullMarked;
