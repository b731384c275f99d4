package dev.xcheck;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.xcheck.model.command.ModelServer;
import dev.xcheck.model.state.Group;
import dev.xcheck.model.state.Keyspace;
import dev.xcheck.model.state.Producers;
import dev.xcheck.model.state.RedisStream;
import dev.xcheck.result.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the order of the packages of both modules. */
class ArchitectureTest {

    /** A package uses only those on earlier lines. */
    private static final List<String> ORDER = """
        model.reply
        model.profile
        model.state
        model.coverage
        model.call
        model.command
        model
        script.syntax
        script
        io
        text
        check generate.builder shrink.passes
        check.invariant check.effects generate.values shrink
        check.model generate.commands
        check.roundtrip check.portable generate.scenarios
        generate
        cases
        result target
        target.resp
        target.launch
        target.run
        target.external
        target.resolve
        oracle
        triage
        campaign
        tools.history
        tools.paste tools.explain tools.export report
        tools.explain.playground tools.record report.json report.ci
        report.html report.matrix
        report.folder
        report.console
        cli junit
        """.lines().toList();

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.xcheck");

    @Test
    void aPackageUsesOnlyThoseOnEarlierLines() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        List<String> earlier = new ArrayList<>();
        for (String names : ORDER) {
            List<String> line = List.of(names.split(" ", -1));
            for (String name : line) {
                var layer = layers.layer(name).definedBy("dev.xcheck." + name).whereLayer(name);
                layers = earlier.isEmpty()
                        ? layer.mayNotAccessAnyLayer()
                        : layer.mayOnlyAccessLayers(earlier.toArray(String[]::new));
            }
            earlier.addAll(line);
        }
        layers.ensureAllClassesAreContainedInArchitecture().check(SOURCE);
    }

    @Test
    void oneClassCanSayKnown() {
        noClasses()
                .that()
                .resideOutsideOfPackages("dev.xcheck.result", "dev.xcheck.report..")
                .and()
                .doNotHaveSimpleName("KnownIssues")
                .should()
                .accessField(Finding.Status.class, "KNOWN")
                .check(SOURCE);
    }

    @Test
    void generatingCheckingAndShrinkingDoNotSeeEachOther() {
        slices().matching("dev.xcheck.(generate|check|shrink)..")
                .should()
                .notDependOnEachOther()
                .check(SOURCE);
    }

    @Test
    void onlyTheModelChangesItsState() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.xcheck.model..")
                .should()
                .dependOnClassesThat(belongToAnyOf(
                        Keyspace.class, RedisStream.class, Group.class, Producers.class, ModelServer.class))
                .check(SOURCE);
    }
}
