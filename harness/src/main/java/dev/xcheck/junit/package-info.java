/** The Java API: a gate for Jupiter, scripts for jqwik, and an assertion for AssertJ. */
@NullMarked
package dev.xcheck.junit;

import org.jspecify.annotations.NullMarked;
