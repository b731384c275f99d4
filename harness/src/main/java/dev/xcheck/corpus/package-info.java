/** Folders of cases: the bundled corpus, a user's own, and baselines. */
@NullMarked
package dev.xcheck.corpus;

import org.jspecify.annotations.NullMarked;
