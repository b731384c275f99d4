/** RESP connections, with time limits. */
@NullMarked
package dev.xcheck.target.resp;

import org.jspecify.annotations.NullMarked;
