/** Features, quirks and the releases that have them. */
@NullMarked
package dev.xcheck.model.profile;

import org.jspecify.annotations.NullMarked;
