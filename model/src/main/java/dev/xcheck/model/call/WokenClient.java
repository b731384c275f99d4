package dev.xcheck.model.call;

import dev.xcheck.model.reply.Reply;

/** The reply that ends a blocked client's wait. */
public record WokenClient(int client, Reply reply) {}
