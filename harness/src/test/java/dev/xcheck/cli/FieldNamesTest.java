package dev.xcheck.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.campaign.Budget;
import dev.xcheck.campaign.Defects;
import dev.xcheck.campaign.PlantedTarget;
import dev.xcheck.campaign.RunOptions;
import dev.xcheck.campaign.Runs;
import dev.xcheck.cases.Case;
import dev.xcheck.cases.CaseFiles;
import dev.xcheck.check.CheckKind;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.report.folder.OutFolder;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a server calls a field of XINFO, the run fails, and all that it writes can be used. */
@Tag("slow")
class FieldNamesTest {
    private static final Reply FIELD = bulk("recorded-first-entry-id");

    private static final RunOptions OPTIONS = Runs.options();

    @TempDir
    Path folder;

    static Stream<Named<Reply>> names() {
        String everyByte = IntStream.range(0, 256).mapToObj(Character::toString).collect(Collectors.joining());
        Stream<Named<Reply>> texts = Stream.of(
                        "recorded_first_entry_id",
                        "Recorded-First-Entry-ID",
                        "recorded.first.entry.id",
                        " recorded first entry id ",
                        "0",
                        "12345678901234567890",
                        "",
                        "\"a\\",
                        // Names that mean something else to xcheck.
                        "reply",
                        "form",
                        "length",
                        "pending",
                        "delivery-time")
                .map(name -> Named.of("'" + name + "'", bulk(name)));
        return Stream.concat(
                texts,
                Stream.of(
                        Named.of("every byte", bulk(everyByte)),
                        Named.of("a long one", bulk("a.".repeat(10_000))),
                        Named.of("a number", new Reply.Int(7)),
                        Named.of("nil", Reply.Nil.BULK)));
    }

    @ParameterizedTest
    @MethodSource("names")
    void aRenamedField(Reply name) {
        assertFailsUsably(items ->
                items.stream().map(item -> item.equals(FIELD) ? name : item).toList());
    }

    /** A field that is missing is reported first, so only here is the name itself sure to be filed. */
    @ParameterizedTest
    @MethodSource("names")
    void anAddedField(Reply name) {
        assertFailsUsably(items -> {
            List<Reply> longer = new ArrayList<>(items);
            longer.addAll(List.of(name, new Reply.Int(1)));
            return longer;
        });
    }

    private void assertFailsUsably(UnaryOperator<List<Reply>> change) {
        PlantedTarget target = PlantedTarget.with(Defects.misreporting("XINFO STREAM", right -> {
            if (right instanceof Reply.Pairs) {
                return new Reply.Pairs(change.apply(right.items()));
            }
            return right instanceof Reply.Array ? new Reply.Array(change.apply(right.items())) : right;
        }));
        RunResult run = Runs.on(target, OPTIONS, campaign -> campaign.gate(new Budget(1, 4, Optional.empty())));
        Path out = folder.resolve("out");
        new OutFolder(out).write(run);

        assertThat(run.verdict()).isEqualTo(Verdict.FAIL);
        List<Finding> found = Runs.bugs(run, Finding.Status.NEW);
        assertThat(found).anyMatch(finding -> finding.signature().check() != CheckKind.INVARIANT);
        assertThat(Cli.run("report", out, "--out", folder.resolve("joined")).exitCode())
                .isEqualTo(1);
        for (Finding simplest : found) {
            assertCanBeUsed(out.resolve("findings/" + simplest.id() + "/finding.case"), simplest, target);
        }
        new OutFolder(out).prepare(List.of());
        assertThat(out.resolve("findings")).isEmptyDirectory();
    }

    private void assertCanBeUsed(Path file, Finding finding, PlantedTarget target) {
        Case filed = CaseFiles.read(file);
        assertThat(filed.header(Case.Header.FIELD))
                .contains(finding.evidence().path().toString());
        assertThat(Runs.on(target, OPTIONS, campaign -> campaign.replay(List.of(filed)))
                        .verdict())
                .isEqualTo(Verdict.FAIL);
        for (String format : List.of("redis-cli", "sh", "junit", "tcl", "markdown")) {
            Cli export = Cli.run("export", file, "--as", format);
            assertThat(export.exitCode()).as(export.err()).isZero();
        }
        assertThat(Cli.run("explain", file, "--out", folder.resolve("explained"))
                        .exitCode())
                .isZero();
    }

    private static Reply bulk(String bytes) {
        return new Reply.Bulk(new Bytes(bytes));
    }
}
