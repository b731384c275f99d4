/** What a server should have answered: by the model under its probed switches, or by a second server. */
@NullMarked
package dev.xcheck.oracle;

import org.jspecify.annotations.NullMarked;
