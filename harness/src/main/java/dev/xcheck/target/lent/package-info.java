/** The rules for a server that is someone's property. Nothing here talks to one. */
@NullMarked
package dev.xcheck.target.lent;

import org.jspecify.annotations.NullMarked;
