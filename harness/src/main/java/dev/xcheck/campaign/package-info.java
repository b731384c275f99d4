/** Probes, workers and triage: the one place that ties generating, checking and shrinking together. */
@NullMarked
package dev.xcheck.campaign;

import org.jspecify.annotations.NullMarked;
