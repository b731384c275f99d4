package dev.xcheck.report.json;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.xcheck.check.ExactFidelity;
import dev.xcheck.check.PortableFidelity;
import dev.xcheck.check.Severity;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.io.Build;
import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.result.DifferenceCounts;
import dev.xcheck.result.ProgressSamples;
import dev.xcheck.result.RunMode;
import dev.xcheck.result.RunResult;
import dev.xcheck.result.RunStats;
import dev.xcheck.result.ServerDescription;
import dev.xcheck.result.Shard;
import dev.xcheck.result.Verdict;
import dev.xcheck.script.BadInputException;
import dev.xcheck.text.EnumNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** report.json. Fields may be added within a format, and none is ever removed or changed. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ReportJson(
        int format,
        String verdict,
        @Nullable String cutShort,
        String command,
        String options,
        String failOn,
        String shard,
        @Nullable Build xcheck,
        TargetJson target,
        long seed,
        double seconds,
        Scripts scripts,
        long commands,
        long commandsPlanned,
        long stateChecks,
        @Nullable DifferenceCountsJson differences,
        @Nullable List<String> unchecked,
        @Nullable List<String> lost,
        Coverage coverage,
        List<String> untested,
        @Nullable List<String> notices,
        List<FindingJson> findings,
        @Nullable List<CaseJson> cases,
        @Nullable List<ProgressSamples.Sample> progress) {
    private static final int FORMAT = 1;
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record TargetJson(
            String name,
            String version,
            String profile,
            List<String> switches,
            @Nullable String level,
            String source,
            @Nullable String digest,
            @Nullable String substitution,
            @Nullable TargetJson against) {
        public static TargetJson of(ServerDescription server) {
            return new TargetJson(
                    server.name(),
                    server.version(),
                    server.profile(),
                    Switch.all().stream()
                            .filter(server.switches()::has)
                            .map(Switch::id)
                            .toList(),
                    server.fidelity().level(),
                    server.source(),
                    server.digest().orElse(null),
                    server.substitution().orElse(null),
                    server.against().map(TargetJson::of).orElse(null));
        }

        /** A report that names no build is from before two of the switches, and has their values of that time. */
        ServerDescription toDescription(boolean namesBuild) {
            Profile seen = new Profile(Switch.all().stream()
                    .filter(on -> switches.contains(on.id()))
                    .collect(toSet()));
            if (!namesBuild) {
                seen = seen.with(Feature.TRIM_POLICIES, seen.has(Feature.DELETE_POLICIES))
                        .with(Quirk.EMPTIED_NODE_KEPT, true);
            }
            return new ServerDescription(
                    name,
                    version,
                    profile,
                    seen,
                    new PortableFidelity().level().equals(level) ? new PortableFidelity() : ExactFidelity.PLAIN,
                    source,
                    Optional.ofNullable(digest),
                    Optional.ofNullable(substitution),
                    Optional.ofNullable(against).map(other -> other.toDescription(namesBuild)));
        }
    }

    record Scripts(long run, long completed) {}

    record Coverage(
            Map<String, RunStats.Outcomes> commands,
            @Nullable Map<String, Long> options,
            Map<String, Long> marks) {}

    public static String write(RunResult run) {
        RunStats stats = run.stats();
        Map<String, Long> marks = new TreeMap<>(stats.marks());
        for (Mark mark : Mark.within(run.server().switches())) {
            marks.putIfAbsent(mark.id(), 0L);
        }
        ReportJson report = new ReportJson(
                FORMAT,
                EnumNames.of(run.verdict()),
                run.cutShort().orElse(null),
                EnumNames.of(run.terms().mode()),
                run.terms().scope(),
                EnumNames.of(run.terms().failOn()),
                run.shard().toString(),
                Build.current(),
                TargetJson.of(run.server()),
                run.terms().seed(),
                toMillisecond(run.seconds()),
                new Scripts(stats.scripts(), stats.completed()),
                stats.commands(),
                stats.planned(),
                stats.stateChecks(),
                DifferenceCountsJson.of(run.differences()),
                run.differences().gaps(),
                run.differences().lost(),
                new Coverage(stats.byCommand(), stats.byOption(), marks),
                run.untested(),
                run.notices(),
                run.bugs().stream().map(FindingJson::of).toList(),
                run.cases().stream().map(CaseJson::of).toList(),
                run.progress().samples().stream()
                        .map(sample -> new ProgressSamples.Sample(toMillisecond(sample.seconds()), sample.commands()))
                        .toList());
        return text(report);
    }

    public static String text(Object data) {
        try {
            return JSON.writerWithDefaultPrettyPrinter().writeValueAsString(data) + "\n";
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static double toMillisecond(double seconds) {
        return Math.round(seconds * 1000) / 1000.0;
    }

    public static RunResult read(Path file) {
        try {
            JsonNode tree = JSON.readTree(Files.readAllBytes(file));
            if (tree.path("format").asInt() != FORMAT) {
                throw new BadInputException(file + ": not a report of format " + FORMAT + ", which this xcheck reads");
            }
            return JSON.treeToValue(tree, ReportJson.class).toRun();
        } catch (JsonProcessingException e) {
            throw damaged(file, e.getOriginalMessage());
        } catch (IOException e) {
            throw AtomicFiles.cannot("read", file, e);
        } catch (IllegalArgumentException | NullPointerException e) {
            throw damaged(file, "a field is missing or wrong");
        }
    }

    private static BadInputException damaged(Path file, String how) {
        return new BadInputException(file + ": the report is damaged (" + how + "); run that shard again");
    }

    private RunResult toRun() {
        return new RunResult(
                target.toDescription(xcheck != null),
                new RunResult.Terms(
                        EnumNames.parse(RunMode.class, command),
                        seed,
                        options,
                        EnumNames.parse(Severity.class, failOn)),
                Shard.parse(shard),
                seconds,
                new RunStats(
                        scripts.run(),
                        scripts.completed(),
                        commandsPlanned,
                        commands,
                        stateChecks,
                        coverage.commands(),
                        requireNonNullElse(coverage.options(), Map.of()),
                        coverage.marks()),
                differences == null
                        ? DifferenceCounts.NONE
                        : differences.toCounts(requireNonNull(unchecked), requireNonNull(lost)),
                progress == null ? ProgressSamples.NONE : new ProgressSamples(List.copyOf(progress)),
                List.copyOf(untested),
                List.copyOf(requireNonNullElse(notices, List.of())),
                findings.stream()
                        .flatMap(bug -> Stream.concat(Stream.of(bug), bug.variants().stream()))
                        .map(FindingJson::toFinding)
                        .toList(),
                cases == null
                        ? List.of()
                        : cases.stream().map(CaseJson::toCaseResult).toList(),
                Optional.ofNullable(cutShort),
                verdict.equals(EnumNames.of(Verdict.INTERRUPTED)));
    }
}
