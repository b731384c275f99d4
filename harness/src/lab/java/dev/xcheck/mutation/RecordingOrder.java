package dev.xcheck.mutation;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import org.pitest.classpath.CodeSource;
import org.pitest.coverage.CoverageDatabase;
import org.pitest.coverage.TestInfo;
import org.pitest.mutationtest.build.DefaultTestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiser;
import org.pitest.mutationtest.build.TestPrioritiserFactory;

/** Runs the tests that reach a mutant in the order of their scripts, so that the killer tells how long it took. */
public final class RecordingOrder implements TestPrioritiserFactory {
    /** Survivors would take most of the time. Giving up early on those with a reason can only lower the score. */
    private static final int TESTS_OF_A_SURVIVOR = 12;

    @Override
    public TestPrioritiser makeTestPrioritiser(Properties properties, CodeSource code, CoverageDatabase coverage) {
        TestPrioritiser reaching = new DefaultTestPrioritiser(coverage);
        List<String> explained = Survivors.withoutGaps();
        return mutant -> {
            List<TestInfo> tests = new ArrayList<>(reaching.assignTests(mutant));
            tests.sort(Comparator.comparing(TestInfo::getName));
            if (explained.contains(Survivors.name(mutant)) && tests.size() > TESTS_OF_A_SURVIVOR) {
                tests.subList(TESTS_OF_A_SURVIVOR, tests.size())
                        .removeIf(test -> !test.getName().contains(Recording.OF_CASES));
            }
            return tests;
        };
    }

    @Override
    public String description() {
        return "Tests in the order of their scripts";
    }
}
