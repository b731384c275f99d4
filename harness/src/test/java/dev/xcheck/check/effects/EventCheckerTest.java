package dev.xcheck.check.effects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.Fidelity;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Suppressions;
import dev.xcheck.model.Model;
import dev.xcheck.model.call.Outcome;
import dev.xcheck.model.call.Signal.Notification;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.Script;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class EventCheckerTest {
    private static final ExactFidelity RUNNING_CLOCK = new ExactFidelity(true, false);
    private static final Script SCRIPT = Script.of("PEXPIRE s 1");

    @Test
    void aClockThatRunsOnMayPassADeadlineInTheCommandThatSetsIt() {
        assertThat(check(RUNNING_CLOCK, List.of("expire", "expired"), List.of("del")))
                .isEmpty();
    }

    @Test
    void aKeyIsNotToBeDeletedForAnyOtherDeadlineOrOnAnyOtherClock() {
        assertThat(check(ExactFidelity.PLAIN, List.of("expire", "expired"), List.of("del")))
                .isPresent();
        assertThat(check(RUNNING_CLOCK, List.of("expire"), List.of("del"))).isPresent();
        assertThat(check(RUNNING_CLOCK, List.of("expired"), List.of("del"))).isPresent();
        assertThat(check(RUNNING_CLOCK, List.of("expire", "expired"), List.of("expire", "del")))
                .isPresent();
    }

    private static Optional<Mismatch> check(Fidelity fidelity, List<String> expected, List<String> actual) {
        Outcome outcome =
                new Outcome(Optional.empty(), List.of(), List.of(), List.copyOf(events(expected)), Set.of(), Set.of());
        ObservedEffects effects = new ObservedEffects(
                Optional.of(events(actual)), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
        Window window = new Window(
                0,
                SCRIPT.steps().subList(0, 1),
                () -> new Model(Profile.intended(), Protocol.RESP2),
                outcome,
                effects,
                false);
        return new EventChecker(SCRIPT, fidelity, new Suppressions(), new HashSet<>()).check(window);
    }

    private static List<Notification> events(List<String> names) {
        return names.stream()
                .map(name -> new Notification(0, name, Bytes.of("s")))
                .toList();
    }
}
