package dev.xcheck.check;

import dev.xcheck.finding.Mismatch;
import dev.xcheck.script.Trace;
import java.util.List;

/** A check that needs no model: it holds the server's answers against each other. */
interface Check {
    List<Mismatch> judge(Trace trace);
}
