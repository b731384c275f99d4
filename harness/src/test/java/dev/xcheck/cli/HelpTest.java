package dev.xcheck.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HelpTest {
    static Set<String> commands() {
        return Main.commandLine().getSubcommands().keySet();
    }

    @Test
    void noArgumentsGetTheListOfCommands() {
        Cli bare = Cli.run();

        assertThat(bare.exitCode()).isEqualTo(2);
        assertThat(bare.err()).contains(commands());
    }

    @ParameterizedTest
    @MethodSource("commands")
    void eachCommandHasExamplesThatParse(String command) {
        String help = Cli.run(command, "--help").out();
        List<String> examples = help.substring(help.indexOf("Examples:"))
                .lines()
                .skip(1)
                .map(line -> line.replaceAll("^.*?xcheck | < .*|\\)$", ""))
                .toList();

        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            String[] words =
                    Quoting.split(Bytes.of(example)).stream().map(Bytes::chars).toArray(String[]::new);
            assertThat(Main.commandLine()
                            .parseArgs(words)
                            .subcommand()
                            .commandSpec()
                            .name())
                    .isEqualTo(command);
        });
    }

    @ParameterizedTest
    @CsvSource({"expl, explain", "gate --upd, --update-baseline", "export --as ma, markdown", "gate --fail-on cr, crash"
    })
    void bashCompletes(String typed, String completion, @TempDir Path folder) throws Exception {
        Path script = Files.writeString(
                folder.resolve("completion"), Cli.run("completion").out());

        Process bash = new ProcessBuilder("bash", "-c", """
                source "$0"
                COMP_LINE="xcheck $1" COMP_WORDS=(xcheck $1)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_xcheck
                echo "${COMPREPLY[@]}"
                """, script.toString(), typed).start();

        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8)).isEqualTo(completion + "\n");
    }
}
