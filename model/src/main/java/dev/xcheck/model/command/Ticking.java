package dev.xcheck.model.command;

import java.util.function.LongSupplier;

/** A clock that runs on inside a transaction: after the reading for EXEC, it is read again for each queued command. */
@FunctionalInterface
public interface Ticking extends LongSupplier {}
