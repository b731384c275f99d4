package dev.xcheck.model.command;

import dev.xcheck.model.reply.Reply;

/** The reply that ends a blocked client's wait. */
public record WokenClient(int client, Reply reply) {}
