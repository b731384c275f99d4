package dev.xcheck.planted;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.campaign.Runs;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The gate fails on the model with one bug planted in it. */
@Tag("planted")
class ModelBugsTest {
    @TempDir
    Path out;

    @Test
    void passesWithNoBug() {
        Gates.assertPasses(PlantedTarget.with(), Budget.GATE);
    }

    @TestFactory
    Stream<DynamicTest> failsOnAWrongField() {
        return failsOnEach(ReplyBugs.all());
    }

    @TestFactory
    Stream<DynamicTest> failsOnARefusedCommand() {
        return failsOnEach(RefusalBugs.all());
    }

    @TestFactory
    Stream<DynamicTest> failsOnABugThatFiresAtRandom() {
        return failsOnEach(RandomBugs.all());
    }

    @TestFactory
    Stream<DynamicTest> failsOnASecondBugBesideAKnownDefect() {
        return failsOnEach(SecondBugs.all());
    }

    /** A failure names its bug, which Surefire's report would not. */
    private Stream<DynamicTest> failsOnEach(Stream<Named<Defect>> bugs) {
        AtomicInteger gates = new AtomicInteger();
        return BugSample.of(bugs)
                .map(bug -> dynamicTest(bug.getName(), () -> {
                    Path folder = out.resolve("gate-" + gates.incrementAndGet());
                    assertThatCode(() -> Gates.assertFails(
                                    PlantedTarget.with(bug.getPayload()), Runs.options(), Budget.GATE, folder))
                            .as(bug.getName())
                            .doesNotThrowAnyException();
                }));
    }
}
