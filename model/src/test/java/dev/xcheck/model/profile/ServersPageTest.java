package dev.xcheck.model.profile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class ServersPageTest {
    private static final Path PAGE = Path.of("..", "docs", "servers.md");

    @Test
    void itListsEverySwitchAsTheCodeHasIt() {
        String rows = Switch.all().stream().map(ServersPageTest::row).collect(joining());

        assertThat(PAGE).content(UTF_8).endsWith("|---|\n" + rows);
    }

    @Test
    void itListsEveryUnconfirmedRule() {
        assertThat(UnconfirmedRule.values())
                .allSatisfy(rule -> assertThat(PAGE).content(UTF_8).containsIgnoringCase("| " + rule.text() + " |"));
    }

    @Test
    void itNamesEveryLine() {
        assertThat(Profile.lines())
                .allSatisfy(line -> assertThat(PAGE)
                        .content(UTF_8)
                        .contains("| `%s-%d.%d` | %s |"
                                .formatted(line.product(), line.major(), line.minor(), line.version())));
    }

    private static String row(Switch listed) {
        String kind = listed instanceof Quirk quirk ? (quirk.isDefect() ? "defect" : "variation") : "feature";

        return "| `%s` | %s | %s | `%s` |\n".formatted(listed.id(), kind, listed.title(), listed.releases());
    }
}
