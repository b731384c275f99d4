/** IDs, nodes, streams, groups, pending lists, the keyspace and the clients. Only commands change them. */
@NullMarked
package dev.xcheck.model.state;

import org.jspecify.annotations.NullMarked;
