/** Compares data with its copy after a reload, a restore, replication or an upgrade. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.check.roundtrip;
