/** Takes a failure to a finding: confirms it, minimises it, and tells whether it is known. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.triage;
