/** The Java API: a gate for Jupiter, scripts for jqwik, and an assertion for AssertJ. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.junit;
