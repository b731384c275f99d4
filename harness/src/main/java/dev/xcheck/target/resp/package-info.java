/** RESP connections, with time limits. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target.resp;
