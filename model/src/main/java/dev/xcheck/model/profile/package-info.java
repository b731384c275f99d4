/** Features, quirks and the releases that have them. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.profile;
