/** What all checks share: mismatches, signatures, tolerances and fidelities. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check;
