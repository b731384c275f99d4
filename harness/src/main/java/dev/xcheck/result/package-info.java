/** What a run has found and counted, and its verdict. */
@NullMarked
package dev.xcheck.result;

import org.jspecify.annotations.NullMarked;
