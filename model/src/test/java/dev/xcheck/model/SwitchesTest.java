package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.model.reply.Protocol;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SwitchesTest {
    /** Has the features that probes rely on, and lacks a command. */
    private static final Profile BASE = Profile.named("redis-8.6.2").withoutDefects();

    private static final Set<Quirk.Kind> OF_SIDE_EFFECTS = Set.of(
            Quirk.Kind.EVENT_VARIATION,
            Quirk.Kind.PROPAGATION_DEFECT,
            Quirk.Kind.KEYS_DEFECT,
            Quirk.Kind.TRACKING_DEFECT);

    /** Those whose probe is told by its last reply. */
    private static List<Switch> switches() {
        return Switch.all().stream()
                .filter(probed -> !probed.probe().isEmpty()
                        && !(probed instanceof Quirk quirk
                                && (quirk.isInCopies() || OF_SIDE_EFFECTS.contains(quirk.kind()))))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("switches")
    void aProbeTellsItsSwitchWhateverTheClock(Switch probed) {
        Profile on = BASE.with(probed, true);
        Profile off = BASE.with(probed, false);

        assertThat(lastReply(probed, on, 1))
                .isNotEqualTo(lastReply(probed, off, 1))
                .isEqualTo(lastReply(probed, on, 77));
    }

    @ParameterizedTest
    @MethodSource("switches")
    void aProbeReliesOnNoLaterSwitch(Switch probed) {
        Profile profile = BASE.with(probed, true);
        for (Switch later :
                switches().subList(switches().indexOf(probed) + 1, switches().size())) {
            assertThat(lastReply(probed, profile.with(later, true), 1))
                    .as(later.id())
                    .isEqualTo(lastReply(probed, profile.with(later, false), 1));
        }
    }

    private static String lastReply(Switch probed, Profile profile, long millisBetweenSteps) {
        Session session = new Session(profile, Protocol.RESP2);
        String reply = "";
        long now = 0;
        for (String line : probed.probe().lines().toList()) {
            now += millisBetweenSteps;
            reply = session.at(now).send(line.replaceFirst("^@(\\d)", "$1:"));
        }
        return reply;
    }
}
