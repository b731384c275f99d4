package dev.xcheck.model.state;

import dev.xcheck.model.reply.Bytes;

/** A key's name, and the number of the database that it is in. */
public record DatabaseKey(int database, Bytes name) {}
