/** Compares data with its copy after a reload, a restore, replication or an upgrade. */
@NullMarked
package dev.xcheck.check.roundtrip;

import org.jspecify.annotations.NullMarked;
