/** Runs a script on a server and records its trace. */
@NullMarked
package dev.xcheck.target.run;

import org.jspecify.annotations.NullMarked;
