/** IDs, nodes, streams, groups, pending lists, the keyspace and the clients. Only commands change them. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.model.state;
