/** The model's one front door. */
@NullMarked
package dev.xcheck.model;

import org.jspecify.annotations.NullMarked;
