/** The kinds of run, such as the gate and fuzzing, wired from the packages before this one. */
@NullMarked
package dev.xcheck.campaign;

import org.jspecify.annotations.NullMarked;
