package dev.xcheck.oracle;

import java.util.List;

/** The failures in a trace, and how much was compared to find them. */
public record CheckedTrace(List<Failure> failures, CheckResult result) {}
