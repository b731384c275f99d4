package dev.xcheck;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import dev.xcheck.finding.Finding;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the order of the packages of both modules. */
class ArchitectureTest {

    /** A package uses only those on earlier lines. Two dots take in its sub-packages. */
    private static final List<List<String>> ORDER = List.of(
            List.of("model.reply.."),
            List.of("model.profile.."),
            List.of("model.state.."),
            List.of("model.coverage.."),
            List.of("model.call.."),
            List.of("model.command.."),
            List.of("model"),
            List.of("script.."),
            List.of("page.."),
            List.of("generate..", "check..", "shrink.."),
            List.of("finding.."),
            List.of("corpus..", "explain.."),
            List.of("target..", "report.."),
            List.of("campaign.."),
            List.of("cli..", "junit.."));

    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.xcheck");

    @Test
    void aPackageUsesOnlyThoseOnEarlierLines() {
        LayeredArchitecture layers = layeredArchitecture().consideringOnlyDependenciesInLayers();
        List<String> earlier = new ArrayList<>();
        for (List<String> line : ORDER) {
            for (String name : line) {
                var layer = layers.optionalLayer(name)
                        .definedBy("dev.xcheck." + name)
                        .whereLayer(name);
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
                .resideOutsideOfPackages("dev.xcheck.finding", "dev.xcheck.report..")
                .and()
                .doNotHaveSimpleName("KnownIssues")
                .should()
                .accessField(Finding.Status.class, "KNOWN")
                .check(SOURCE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.xcheck.(**)").should().beFreeOfCycles().check(SOURCE);
    }
}
