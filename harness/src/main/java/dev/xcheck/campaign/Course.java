package dev.xcheck.campaign;

import static java.util.stream.Collectors.joining;

import dev.xcheck.campaign.Leads.Effort;
import dev.xcheck.finding.Case;
import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.Finding.Origin;
import dev.xcheck.finding.Finding.Status;
import dev.xcheck.finding.Listener;
import dev.xcheck.finding.Mode;
import dev.xcheck.finding.Run;
import dev.xcheck.finding.Severity;
import dev.xcheck.finding.Tally;
import dev.xcheck.generate.Plan;
import dev.xcheck.script.Trace;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One run while it goes on. */
final class Course {
    /** A gate that has failed gains nothing from restarting the server hundreds of times. */
    private static final int FAULTS_IN_A_FAILED_GATE = 20;

    private final Bench bench;
    private final Mode mode;
    private final Budget budget;
    private final Listener listener;
    private final Ledger ledger;
    private final Steering steering = new Steering();
    private final Replay replay;

    Course(Bench bench, Mode mode, Budget budget, Listener listener) {
        this.bench = bench;
        this.mode = mode;
        this.budget = budget;
        this.listener = listener;
        this.ledger = new Ledger(
                bench.recognition(), bench.subject() + (budget.equals(Budget.NONE) ? "" : ", seed " + budget.seed()));
        this.replay = new Replay(bench, ledger, steering);
    }

    void enterProbes() {
        bench.departures().forEach(shown -> ledger.enter(shown, ledger.provenance(Origin.PROBE, 0, shown)));
        if (!bench.isContrasted()) {
            bench.probes().fixed().forEach(quirk -> ledger.enterFixed(Probes.asCase(quirk), Origin.PROBE));
        }
        Checked odd = new Checked(0, bench.oddAnswers(), Optional.empty(), Tally.NONE);
        follow(leads(Effort.UNTIL_NEW), Origin.PROBE, List.of(odd));
    }

    void replay(List<Case> cases) {
        follow(leads(Effort.EVERY_ONE), Origin.STORED, replay.check(cases));
    }

    void generate(Effort effort) {
        Optional<Plan> plan = Planning.plan(bench, mode == Mode.FUZZ, ledger::leaveOut);
        if (plan.isEmpty()) {
            bench.workers().stop("--resp 3 leaves nothing to generate: the server does not speak RESP3");
            return;
        }
        replay.harmful().forEach(stored -> steering.ban(stored).ifPresent(ledger::leaveOut));
        try {
            generate(new Generation(bench, ledger, steering, plan.get(), budget), leads(effort));
        } catch (RuntimeException e) {
            // What a long run has found so far is still worth reporting.
            bench.workers()
                    .stop("internal error: " + e
                            + Arrays.stream(e.getStackTrace())
                                    .limit(1)
                                    .map(frame -> " at " + frame)
                                    .collect(joining()));
        }
    }

    private void generate(Generation generation, Leads leads) {
        long faults = 0;
        while (generation.hasNext()) {
            List<Checked> round = generation.nextRound();
            if (mode == Mode.FUZZ) {
                followHarmFirst(leads, round);
            } else {
                follow(leads, Origin.GENERATED, round);
            }
            faults += round.stream()
                    .filter(checked -> checked.fault().isPresent())
                    .count();
            if (mode == Mode.GATE && faults >= FAULTS_IN_A_FAILED_GATE && hasNewFault()) {
                ledger.leaveOut("the remaining generated scripts: the server kept going down");
                return;
            }
        }
        leads.finish();
    }

    /**
     * Damage that outlasts a script has been reported once it is found, and would only hide the rarer bugs. The crashes
     * that it has caused in this round are many, all different, and slow to shrink.
     */
    private void followHarmFirst(Leads leads, List<Checked> round) {
        follow(
                leads,
                Origin.GENERATED,
                round.stream()
                        .map(checked -> checked.keeping(sighting -> !sighting.isFault()))
                        .toList());
        banHarmFound();
        follow(
                leads,
                Origin.GENERATED,
                round.stream()
                        .map(checked -> checked.keeping(
                                sighting -> sighting.isFault() && !steering.isBanned(sighting.script())))
                        .toList());
        banHarmFound();
        leads.resume();
        banHarmFound();
    }

    private void banHarmFound() {
        bench.options().expectation().cases().stream()
                .filter(stored -> ledger.hasFoundNew(stored.id()))
                .forEach(stored -> steering.ban(stored).ifPresent(ledger::leaveOut));
    }

    private Leads leads(Effort effort) {
        return new Leads(bench, ledger, steering, effort, () -> budget.isOver(ledger.seconds()));
    }

    private boolean hasNewFault() {
        return ledger.findings().stream()
                .anyMatch(finding -> finding.status() == Status.NEW && finding.severity() == Severity.CRASH);
    }

    void shrinkFirst(Case pasted) {
        List<Checked> checked = replay.check(List.of(Case.of(pasted.source(), pasted.script())));
        prepareFor(checked);
        checked.stream()
                .flatMap(script -> script.sightings().stream())
                .findFirst()
                .ifPresent(first -> Triage.of(first, bench, identity -> false)
                        .ifPresent(result -> ledger.enter(result, ledger.provenance(Origin.STORED, 0, first))));
    }

    private void follow(Leads leads, Origin origin, List<Checked> scripts) {
        prepareFor(scripts);
        leads.follow(origin, scripts);
        listener.progressed(ledger.seconds(), ledger.tally(), ledger.findings());
    }

    private void prepareFor(List<Checked> scripts) {
        scripts.forEach(checked -> checked.fault().ifPresent(this::noteIfUnchecked));
        // Put off until there is something to name or to shrink, since a known crash costs a restart.
        if (scripts.stream()
                .flatMap(checked -> checked.sightings().stream())
                .anyMatch(one -> one.cause().isEmpty() || !bench.recognition().excuses(one.identity()))) {
            replay.learnFromStoredCases();
        }
    }

    private void noteIfUnchecked(Trace.Fault fault) {
        CheckKind check = CheckKind.of(fault.kind());
        if (!bench.options().scope().checks().contains(check)) {
            ledger.leaveOut("a " + check + " that ended scripts, since its check is off: " + fault.cause());
        }
    }

    /** The cases that were expected to fail, and passed. */
    List<Case> passedCases() {
        return replay.passed();
    }

    Run result() {
        Options options = bench.options();
        bench.contrast().flatMap(Contrast::untested).ifPresent(ledger::leaveOut);
        // Fuzzing shards file cases as they go, so their corpora need not agree.
        String scope = options.describe()
                + (mode == Mode.FUZZ
                        ? ""
                        : " scripts=" + budget.scripts() + " corpus="
                                + Options.fingerprint(options.expectation().corpus()));
        return new Run(
                bench.subject(),
                new Run.Terms(mode, budget.seed(), scope, options.failOn()),
                options.shard(),
                ledger.seconds(),
                ledger.tally(),
                ledger.pace(),
                ledger.untested(),
                bench.notices(),
                ledger.findings(),
                replay.fared(),
                bench.workers().whyStopped());
    }
}
