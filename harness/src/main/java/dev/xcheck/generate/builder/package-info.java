/** What builds one script: its random numbers, its names, and a model that follows its steps. */
@NullMarked
package dev.xcheck.generate.builder;

import org.jspecify.annotations.NullMarked;
