/** What a server should have answered: by the model under its probed switches, or by a second server. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.oracle;
