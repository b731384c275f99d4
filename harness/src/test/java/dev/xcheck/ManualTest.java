package dev.xcheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManualTest {
    private static final Pattern CLASS_NAME = Pattern.compile("`([A-Z][a-z]\\w+)`");
    private static final List<String> CLASSES = new ClassFileImporter()
            .importPackages("dev.xcheck").stream().map(JavaClass::getSimpleName).toList();

    @ParameterizedTest
    @ValueSource(strings = {"architecture.md", "power.md", "java.md"})
    void namesOnlyClassesThatExist(String page) throws Exception {
        List<String> named = CLASS_NAME
                .matcher(Files.readString(Path.of("../docs", page)))
                .results()
                .map(name -> name.group(1))
                .toList();
        assertThat(named).isNotEmpty().allMatch(CLASSES::contains);
    }
}
