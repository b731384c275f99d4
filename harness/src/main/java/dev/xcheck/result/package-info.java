/** What a run has found and counted, and its verdict. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.result;
