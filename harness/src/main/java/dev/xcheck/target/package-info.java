/** Where scripts run: targets, their runners, and the workers that share them. */
@NullMarked
package dev.xcheck.target;

import org.jspecify.annotations.NullMarked;
