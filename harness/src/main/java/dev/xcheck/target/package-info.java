/** Where scripts run: targets, their runners, and the workers that share them. */
@org.jspecify.annotations.NullMarked
package dev.xcheck.target;
