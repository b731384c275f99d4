package dev.xcheck.oracle;

import dev.xcheck.check.Difference;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.check.Tolerance;
import dev.xcheck.check.roundtrip.UpgradeChecker;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.StateQueries;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.target.ServerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The upgrade check: the keys that a script leaves on the second server are dumped there and restored on both. So a
 * defect of RESTORE that both have is not blamed on the upgrade.
 */
final class UpgradeRun {

    private final ServerPool target;
    private final ServerPool reference;
    private final Profile profile;
    private volatile boolean wasRefused;

    UpgradeRun(ServerPool target, ServerPool reference, Profile profile) {
        this.target = target;
        this.reference = reference;
        this.profile = profile;
    }

    /** The script, and then a DUMP of each key; unless it ends in a comparison of its own, which must come last. */
    static Script withDumps(Script script) {
        if (!script.settings().finalChecks().isEmpty() || script.steps().size() >= StateQueries.LONG_SCRIPT) {
            return script;
        }
        List<Step> steps = new ArrayList<>(script.steps());
        script.keys().forEach(key -> steps.add(Step.Command.of("DUMP", key)));
        return script.withSteps(steps);
    }

    /** Restores the dumps in a trace of the script {@link #withDumps}. */
    List<Failure> check(Script script, Trace dumped, Suppressions log) {
        Script restoring = restoring(dumped, script.steps().size());
        Optional<Trace> after = restoring.steps().isEmpty() ? Optional.empty() : target.run(restoring);
        Optional<Trace> before = after.flatMap(any -> reference.run(restoring));
        if (before.isEmpty()) {
            return List.of();
        }
        List<Mismatch> mismatches =
                UpgradeChecker.check(script, before.get(), after.orElseThrow(), isDowngrade(), this::isStorage, log);
        if (log.hasTolerated(Tolerance.OLDER_TARGET)) {
            wasRefused = true;
        }
        return mismatches.stream()
                .map(mismatch -> new Failure(script, profile, mismatch))
                .toList();
    }

    private boolean isStorage(Difference difference) {
        return Stream.of(target.server(), reference.server())
                .anyMatch(server -> server.fidelity().heldTo(server.release()).isOwnStorage(difference));
    }

    private boolean isDowngrade() {
        return target.server().release().isOlderThan(reference.server().release());
    }

    private static Script restoring(Trace dumped, int firstDump) {
        List<Step> steps = new ArrayList<>();
        for (int i = firstDump; i < dumped.exchanges().size(); i++) {
            if (dumped.exchanges().get(i).reply().orElse(null) instanceof Reply.Bulk payload) {
                Bytes key =
                        ((Step.Command) dumped.script().steps().get(i)).words().get(1);
                steps.add(Step.Command.of("RESTORE", key, 0, payload.value()));
                steps.add(new Step.Command(0, StateQueries.whole(List.of(key)).get(0)));
                // A reverse read uses the element lengths stored in the dump, which a forward read does not.
                steps.add(Step.Command.of("XREVRANGE", key, "+", "-"));
            }
        }
        return dumped.script().withSteps(steps).withSettings(Settings.DEFAULT);
    }

    /** Why some dumps were not compared. */
    List<String> untested() {
        return wasRefused ? List.of("upgrade: " + Tolerance.OLDER_TARGET.reason()) : List.of();
    }
}
