package dev.xcheck.tools.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Runs;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseReader;
import dev.xcheck.cases.CaseWriter;
import dev.xcheck.cases.Corpus;
import dev.xcheck.check.CheckKind;
import dev.xcheck.planted.PlantedModule;
import dev.xcheck.planted.ServerBug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.script.Script;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The repro.sh of each kind of side effect tells a server with the bug from a stock one. */
class SideEffectReprosTest {
    @TempDir
    static Path folder;

    private static PlantedModule module;
    private static ExportRig stock;

    @BeforeAll
    static void start() throws Exception {
        module = PlantedModule.compile(folder);
        stock = new ExportRig("redis-8.2.3", folder);
    }

    @AfterAll
    static void stop() {
        if (stock != null) {
            stock.close();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        EVENTS       | on XDEL * * mute                       | XDEL s 1-0
        EVENTS       | on XLEN * notify xtrim 1               | MULTI; XLEN s; XDEL s 1-0; EXEC
        INVALIDATION | on XLEN * signal 1                     | XLEN s
        PROPAGATION  | on XLEN * propagate XDEL %1 0-1        | XLEN s
        KEYS         | on COMMAND INFO XLEN set 2 XDEL        | XLEN s
        KEYS         | on COMMAND GETKEYSANDFLAGS XLEN set 3 t | XLEN s
        MEMORY       | on XLEN * leak                         | XLEN s
        REPLY        | expired on XDEL * * answer 1           | PEXPIRE s 1; !wait 5; XDEL s 1-0
        """)
    void failsOnlyWithTheBug(CheckKind check, String bug, String steps) throws Exception {
        Script script = Script.of(("XADD s 1-0 f v; " + steps).split("; ", -1));
        RunResult run = Runs.on(
                module.serverWith(ServerBug.in82(bug)),
                Runs.options(),
                campaign -> campaign.replay(List.of(Case.of("script", script))));
        Finding found = run.findings().stream()
                .filter(finding ->
                        finding.status().isUnexcused() && finding.signature().check() == check)
                .findFirst()
                .orElseThrow();
        String repro = Cases.text(Export.of(found, run, ExportFormat.SH));
        assertThat(commands(Cases.export(CaseReader.read("filed", CaseWriter.write(found.asCase())), ExportFormat.SH)))
                .as("the export of its case alone")
                .isEqualTo(commands(repro));

        try (ExportRig faulty = new ExportRig(
                "redis-8.2.3", folder, "--loadmodule", module.library().toString(), bug)) {
            ExportRig.Result failed = faulty.run(repro, ExportFormat.SH);
            assertThat(failed.status()).as(failed.output()).isEqualTo(1);
        }
        ExportRig.Result passed = stock.run(repro, ExportFormat.SH);
        assertThat(passed.status()).as(passed.output()).isZero();
        assertThat(stock.cli("DBSIZE\nCONFIG GET notify-keyspace-events")).contains("(integer) 0", "2) \"\"");
    }

    private static List<String> commands(String script) {
        return script.lines().filter(line -> !line.startsWith("#")).toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"group-changes-unsignalled", "exact-trim-keeps-limit", "name-taken-for-streams"})
    void aKnownDefectShowsOnAStockServer(String defect) throws Exception {
        Case stored = Corpus.bundled().stream()
                .filter(one -> one.source().endsWith(defect + ".case"))
                .findFirst()
                .orElseThrow();

        ExportRig.Result result = stock.run(stored, ExportFormat.SH);

        assertThat(result.status()).as(result.output()).isEqualTo(1);
    }
}
