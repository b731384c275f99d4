/** An exact model of Redis Streams. {@link dev.xcheck.model.Model} is the way in. */
@NullMarked
package dev.xcheck.model;

import org.jspecify.annotations.NullMarked;
