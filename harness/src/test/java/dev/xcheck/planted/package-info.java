/** Plants one bug at a time in a real server or in the model, and requires the gate to fail on each. */
package dev.xcheck.planted;
