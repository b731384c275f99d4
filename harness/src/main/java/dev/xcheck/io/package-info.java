/** Files, resources and the environment. */
@NullMarked
package dev.xcheck.io;

import org.jspecify.annotations.NullMarked;
