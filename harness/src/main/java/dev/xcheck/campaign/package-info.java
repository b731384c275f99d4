/** The kinds of run, such as the gate and fuzzing, wired from the packages before this one. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.campaign;
