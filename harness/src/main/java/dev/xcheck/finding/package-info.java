/** Mismatches, identities, cases, and a run's events and result. */
@NullMarked
package dev.xcheck.finding;

import org.jspecify.annotations.NullMarked;
