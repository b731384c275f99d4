/** Runs a script on a server and records its trace. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target.run;
