/** What builds one script: its random numbers, its names, and a model that follows its steps. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.generate.builder;
