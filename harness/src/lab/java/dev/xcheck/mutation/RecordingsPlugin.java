package dev.xcheck.mutation;

import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.pitest.classinfo.ClassByteArraySource;
import org.pitest.help.PitHelpError;
import org.pitest.testapi.AbstractTestUnit;
import org.pitest.testapi.Configuration;
import org.pitest.testapi.Description;
import org.pitest.testapi.ResultCollector;
import org.pitest.testapi.TestGroupConfig;
import org.pitest.testapi.TestPluginFactory;
import org.pitest.testapi.TestSuiteFinder;
import org.pitest.testapi.TestUnit;
import org.pitest.testapi.TestUnitFinder;

/** Shows PIT each recording as a test of the class {@link Recording}. JUnit would cost more than most of them do. */
public final class RecordingsPlugin implements TestPluginFactory, Configuration {
    @Override
    public String name() {
        return "recordings";
    }

    @Override
    public String description() {
        return "Recorded answers of real servers";
    }

    @Override
    public Configuration createTestFrameworkConfiguration(
            TestGroupConfig groups,
            ClassByteArraySource source,
            Collection<String> runners,
            Collection<String> methods) {
        return this;
    }

    @Override
    public TestUnitFinder testUnitFinder() {
        return (type, listener) -> type == Recording.class ? tests() : List.of();
    }

    @Override
    public TestSuiteFinder testSuiteFinder() {
        return type -> List.of();
    }

    @Override
    public Optional<PitHelpError> verifyEnvironment() {
        return Optional.empty();
    }

    private static List<TestUnit> tests() {
        return Recording.files().stream().<TestUnit>map(Test::new).toList();
    }

    private static final class Test extends AbstractTestUnit {
        private final Path file;

        Test(Path file) {
            super(new Description(file.getFileName().toString(), Recording.class));
            this.file = file;
        }

        @Override
        public void execute(ResultCollector results) {
            results.notifyStart(getDescription());
            try {
                if (SingleProcessGrouper.recording(file).agreesWithModel()) {
                    results.notifyEnd(getDescription());
                } else {
                    results.notifyEnd(getDescription(), new AssertionError("the server differs"));
                }
            } catch (RuntimeException | StackOverflowError brokenModel) {
                results.notifyEnd(getDescription(), brokenModel);
            }
        }
    }
}
