package dev.xcheck.mutation;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;
import org.pitest.bytecode.analysis.ClassTree;
import org.pitest.mutationtest.build.InterceptorParameters;
import org.pitest.mutationtest.build.InterceptorType;
import org.pitest.mutationtest.build.MutationInterceptor;
import org.pitest.mutationtest.build.MutationInterceptorFactory;
import org.pitest.mutationtest.engine.Mutater;
import org.pitest.mutationtest.engine.MutationDetails;
import org.pitest.plugin.Feature;

/**
 * Excludes from mutation the code that no recorded reply can show: coverage marks, removal decisions, triggers and
 * propagation, an {@code if} that holds nothing else, and the methods that serve them.
 */
public final class UnobservableCodeFilter implements MutationInterceptorFactory, MutationInterceptor {
    private static final Pattern CALL = Pattern.compile(
            "((context|coverage)\\.(mark|markIf|assumeIf|decide|propagate|coverage\\(\\)\\.\\w+|keyspace\\(\\)\\.setOff)|Propagation\\.\\w+)\\(");
    private static final Set<String> METHODS = Set.of(
            "mark", "markIf", "coverage", "decide", "propagate", "setOff", "corruptions", "triggersOf", "assumed");

    private BitSet spared = new BitSet();

    @Override
    public void begin(ClassTree type) {
        spared = lines(ModelClasses.source(type.name().asJavaName()));
    }

    @Override
    public Collection<MutationDetails> intercept(Collection<MutationDetails> mutants, Mutater mutater) {
        return mutants.stream()
                .filter(mutant -> !spared.get(mutant.getLineNumber()))
                .toList();
    }

    private static BitSet lines(Path source) {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, null)) {
            JavacTask task =
                    (JavacTask) compiler.getTask(null, files, null, null, null, files.getJavaFileObjects(source));
            return lines(task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BitSet lines(CompilationUnitTree unit, SourcePositions positions) {
        BitSet lines = new BitSet();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                // A block shares its first line with the condition or the signature before it.
                if (tree != null && !(tree instanceof BlockTree) && isUnobservable(tree)) {
                    long first = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, tree));
                    long last = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, tree));
                    lines.set((int) first, (int) last + 1);
                }
                return super.scan(tree, null);
            }
        }.scan(unit, null);
        return lines;
    }

    private static boolean isUnobservable(Tree tree) {
        if (tree instanceof MethodTree method) {
            return METHODS.contains(method.getName().toString());
        } else if (tree instanceof BlockTree block) {
            return block.getStatements().stream().allMatch(UnobservableCodeFilter::isUnobservable);
        } else if (tree instanceof IfTree choice) {
            return isUnobservable(choice.getThenStatement())
                    && (choice.getElseStatement() == null || isUnobservable(choice.getElseStatement()));
        }
        return tree instanceof ExpressionStatementTree
                && CALL.matcher(tree.toString()).lookingAt();
    }

    @Override
    public void end() {}

    @Override
    public InterceptorType type() {
        return InterceptorType.FILTER;
    }

    @Override
    public MutationInterceptor createInterceptor(InterceptorParameters parameters) {
        return new UnobservableCodeFilter();
    }

    @Override
    public Feature provides() {
        return Feature.named("unobservable").withDescription(description()).withOnByDefault(true);
    }

    @Override
    public String description() {
        return "Spares code that no recorded reply can show";
    }
}
