package dev.xcheck.tools.export;

import dev.xcheck.cases.Case;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.Optional;

/** All that an export is made from: a script, the bug that it shows, and the server that showed it. */
public final class Repro {
    private final Case stored;
    private final Symptom symptom;
    private final Profile profile;
    private final String server;
    private final Optional<String> serverLog;
    private final boolean mayDifferEarlier;

    private Repro(
            Case stored,
            Symptom symptom,
            Profile profile,
            String server,
            Optional<String> serverLog,
            boolean mayDifferEarlier) {
        this.stored = stored;
        this.symptom = symptom;
        this.profile = profile.withoutDefects();
        this.server = server;
        this.serverLog = serverLog;
        this.mayDifferEarlier = mayDifferEarlier;
    }

    public static Repro of(Finding finding, RunResult run) {
        ServerDescription server = run.server();
        return new Repro(
                finding.asCase(),
                Symptom.of(finding),
                server.switches(),
                server.toString(),
                finding.serverLog(),
                !server.fidelity().isRedisDerived());
    }

    /** For a case without its finding. The profile says which release's replies to expect. */
    public static Repro of(Case stored, Profile profile, Optional<String> serverLog) {
        return new Repro(
                stored,
                Symptom.of(stored),
                profile,
                stored.header(Case.Header.FOUND).orElse(stored.known().toString()),
                serverLog,
                stored.header(Case.Header.FOLLOWS).isPresent());
    }

    Case stored() {
        return stored;
    }

    Script script() {
        return stored.script();
    }

    Symptom symptom() {
        return symptom;
    }

    SymptomKind kind() {
        return SymptomKind.of(symptom, script());
    }

    /** The intended behaviour. */
    Profile profile() {
        return profile;
    }

    /** The server or the releases that have the bug; empty if that is not known. */
    String server() {
        return server;
    }

    Optional<String> serverLog() {
        return serverLog;
    }

    /** Whether the server may differ from Redis on the way to the bug, as another implementation does. */
    boolean mayDifferEarlier() {
        return mayDifferEarlier;
    }

    /** The wrong value, unless it may show the clock and so differ in the next run. */
    Optional<Evidence.Printed> repeatableActual() {
        String command = symptom.query().isEmpty()
                ? symptom.signature().flatMap(Signature::command).orElse("")
                : CommandSpecs.name(symptom.query());
        return symptom.actual().filter(actual -> !Predictions.mayShowClock(command, actual.text()));
    }
}
