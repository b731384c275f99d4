/**
 * Measures the generator by mutation testing. A mutant of the model stands for a bug that a server could have, and the
 * only test is whether the default gate, as real servers answered it, tells the two apart.
 */
package dev.xcheck.mutation;
