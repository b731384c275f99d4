package dev.xcheck.campaign;

import dev.xcheck.check.Upgrades;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Dumps;
import dev.xcheck.script.Quoting;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The upgrade check: what a script leaves on the second server is dumped there and restored on both. A defect of
 * RESTORE that they share is not the upgrade's doing.
 */
final class Upgrade {
    private static final Bytes DUMP = Bytes.of("DUMP");

    private final Workers target;
    private final Workers reference;
    private final Profile profile;
    private volatile Optional<String> refusal = Optional.empty();

    Upgrade(Workers target, Workers reference, Profile profile) {
        this.target = target;
        this.reference = reference;
        this.profile = profile;
    }

    /** The script, and then a DUMP of each key; unless it ends in a comparison of its own, which must come last. */
    static Script withDumps(Script script) {
        if (!script.settings().endings().isEmpty() || script.steps().size() >= Dumps.LONG_SCRIPT) {
            return script;
        }
        List<Step> steps = new ArrayList<>(script.steps());
        script.keys().forEach(key -> steps.add(new Step.Command(0, List.of(DUMP, key))));
        return script.withSteps(steps);
    }

    /** Restores the dumps in a trace of the script {@link #withDumps}. */
    Optional<Sighting> examine(Script script, Trace dumped) {
        Script restoring = restoring(dumped, script.steps().size());
        if (restoring.steps().isEmpty()) {
            return Optional.empty();
        }
        return target.run(restoring)
                .filter(this::isAccepted)
                .flatMap(after -> reference.run(restoring).flatMap(before -> Upgrades.judge(script, before, after)))
                .map(mismatch -> new Sighting(script, profile, mismatch, Optional.empty()));
    }

    private static Script restoring(Trace dumped, int firstDump) {
        List<Step> steps = new ArrayList<>();
        for (int i = firstDump; i < dumped.exchanges().size(); i++) {
            if (dumped.exchanges().get(i).reply().orElse(null) instanceof Reply.Bulk payload) {
                Bytes key =
                        ((Step.Command) dumped.script().steps().get(i)).words().get(1);
                steps.add(new Step.Command(0, List.of(Bytes.of("RESTORE"), key, Bytes.of(0), payload.value())));
                steps.add(new Step.Command(0, Dumps.whole(List.of(key)).get(0)));
                // Reading backwards goes by the sizes that a dump holds, which reading forwards works out afresh.
                steps.add(new Step.Command(0, List.of(Bytes.of("XREVRANGE"), key, Bytes.of("+"), Bytes.of("-"))));
            }
        }
        return dumped.script().withSteps(steps).withSettings(Settings.DEFAULT);
    }

    /** A server may refuse the format of another's dumps, and an ACL the command. */
    private boolean isAccepted(Trace restored) {
        for (int i = 0; i < restored.exchanges().size(); i++) {
            if (restored.script().steps().get(i) instanceof Step.Command command
                    && command.name().equals("RESTORE")
                    && restored.exchanges().get(i).reply().orElse(null) instanceof Reply.Failure failure) {
                refusal = Optional.of("upgrade, for dumps that the server refuses: "
                        + Quoting.escape(failure.text().chars()));
                return false;
            }
        }
        return true;
    }

    /** Why some dumps were not compared. */
    Optional<String> refusal() {
        return refusal;
    }
}
