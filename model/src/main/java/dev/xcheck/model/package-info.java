/** An exact model of Redis Streams. {@link dev.xcheck.model.Model} is the way in. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model;
