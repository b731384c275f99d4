/** Takes a failure to a finding: confirms it, minimises it, and tells whether it is known. */
@NullMarked
package dev.xcheck.triage;

import org.jspecify.annotations.NullMarked;
