/** What all checks share: mismatches, signatures, tolerances and fidelities. */
@NullMarked
package dev.xcheck.check;

import org.jspecify.annotations.NullMarked;
