/** Files, resources and the environment. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.io;
