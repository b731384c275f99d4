package dev.xcheck.mutation;

import java.util.List;
import java.util.Properties;
import org.pitest.classpath.ClassloaderByteArraySource;
import org.pitest.mutationtest.ClassMutationResults;
import org.pitest.mutationtest.ListenerArguments;
import org.pitest.mutationtest.MutationResult;
import org.pitest.mutationtest.MutationResultListener;
import org.pitest.mutationtest.MutationResultListenerFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;

/** Takes PIT's results in place of its reports. */
record ResultCollection(List<MutantResult> results) implements MutationResultListenerFactory {
    @Override
    public MutationResultListener getListener(Properties properties, ListenerArguments arguments) {
        Mutater mutater = arguments.getEngine().createMutator(ClassloaderByteArraySource.fromContext());
        return new MutationResultListener() {
            @Override
            public void runStart() {}

            @Override
            public void handleMutationResult(ClassMutationResults ofClass) {
                ofClass.getMutations().forEach(result -> results.add(of(result, mutater)));
            }

            @Override
            public void runEnd() {}
        };
    }

    private static MutantResult of(MutationResult result, Mutater mutater) {
        MutationDetails mutant = result.getDetails();
        return new MutantResult(
                Survivors.name(mutant),
                result.getStatus(),
                result.getKillingTest().orElse("none"),
                mutant.getClassName().asJavaName(),
                () -> mutater.getMutation(mutant.getId()).getBytes());
    }

    @Override
    public String name() {
        return "collection";
    }

    @Override
    public String description() {
        return "Results in a list";
    }
}
