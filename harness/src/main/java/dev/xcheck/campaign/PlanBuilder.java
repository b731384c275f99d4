package dev.xcheck.campaign;

import static java.util.stream.Collectors.joining;

import dev.xcheck.finding.CheckKind;
import dev.xcheck.finding.EnumNames;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.Plan;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Capability;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Freezes what may be generated, from the options and from what the server allows. */
final class PlanBuilder {
    private static final int LEAST_PERCENT_ALLOWED = 80;

    private PlanBuilder() {}

    /** Tells {@code untested} of all that it leaves out. Empty if no protocol is left. */
    static Optional<Plan> plan(Bench bench, boolean liveClock, Consumer<String> untested) {
        RunOptions.Scope scope = bench.options().scope();
        Profile profile = commonProfile(bench);
        Set<Capability> capabilities = EnumSet.allOf(Capability.class);
        Map<String, List<String>> byReason = new TreeMap<>();
        bench.workers().missing().forEach((capability, why) -> {
            capabilities.remove(capability);
            byReason.computeIfAbsent(why, unseen -> new ArrayList<>()).add(EnumNames.of(capability));
        });
        bench.servers().forEach(probed -> probed.workers().adapter().untested().forEach(untested));
        byReason.forEach((why, names) -> untested.accept(String.join(", ", names) + ": " + why));
        if (!scope.checks().contains(CheckKind.BLOCKING)) {
            capabilities.remove(Capability.BLOCKING);
        }

        Set<String> commands = commands(scope);
        leftOut(possibleChecks(bench), scope.checks(), "--checks").ifPresent(untested);
        leftOut(EnumSet.allOf(Protocol.class), scope.protocols(), "--resp").ifPresent(untested);
        leftOut(Generator.commands(), commands, "--only or --skip").ifPresent(untested);
        leaveOutLacking(bench, profile, commands, untested);
        bench.corruptionGuard().triggers().stream().map(TriggerGuard::reason).forEach(untested);
        if (commands.contains("XAUTOCLAIM")) {
            untested.accept(Generator.UNTESTED);
        }
        if (!scope.protocols().contains(Protocol.RESP2) && !capabilities.contains(Capability.RESP3)) {
            return Optional.empty();
        }
        return Optional.of(new Plan(profile, commands, scope.protocols(), capabilities, bench.roundTrips(), liveClock));
    }

    /** Why the run can be no pass, if too many of the stream commands that it is to generate are forbidden. */
    static Optional<String> gap(Bench bench) {
        Profile profile = commonProfile(bench);
        List<String> wanted = commands(bench.options().scope()).stream()
                .filter(name -> name.startsWith("X") && profile.knows(name))
                .toList();
        List<String> forbidden = wanted.stream()
                .filter(name -> bench.servers()
                        .anyMatch(probed -> probed.workers()
                                .server()
                                .restrictions()
                                .forbidden()
                                .containsKey(name)))
                .toList();
        return (wanted.size() - forbidden.size()) * 100 >= wanted.size() * LEAST_PERCENT_ALLOWED
                ? Optional.empty()
                : Optional.of("the server forbids " + forbidden.size() + " of the " + wanted.size()
                        + " stream commands, and a pass needs " + LEAST_PERCENT_ALLOWED + "% of them: "
                        + String.join(", ", forbidden));
    }

    /** A feature that only one of two servers has is reported by its probe, and not generated. */
    private static Profile commonProfile(Bench bench) {
        Profile profile = bench.probes().profile();
        for (Feature feature : Feature.values()) {
            profile = profile.with(
                    feature, bench.servers().allMatch(probed -> probed.profile().has(feature)));
        }
        return profile;
    }

    private static Set<CheckKind> possibleChecks(Bench bench) {
        return bench.isContrasted()
                ? EnumSet.allOf(CheckKind.class)
                : EnumSet.complementOf(EnumSet.of(CheckKind.UPGRADE));
    }

    private static void leaveOutLacking(Bench bench, Profile profile, Set<String> commands, Consumer<String> untested) {
        bench.servers()
                .flatMap(probed -> probed.behaviour().latitude().untested().stream())
                .forEach(untested);
        String whoLacks = bench.isContrasted() ? ": not in both servers" : ": not in this server";
        String features = Arrays.stream(Feature.values())
                .filter(feature -> !profile.has(feature))
                .flatMap(feature -> feature.words().stream())
                .collect(joining(", "));
        if (!features.isEmpty()) {
            untested.accept(features + whoLacks);
        }
        Set<String> lacking = new TreeSet<>();
        bench.servers().forEach(probed -> lacking.addAll(probed.commands().lacking()));
        if (commands.removeAll(lacking)) {
            untested.accept(String.join(", ", lacking) + whoLacks);
        }
    }

    private static Set<String> commands(RunOptions.Scope scope) {
        Set<String> commands = new TreeSet<>(Generator.commands());
        if (!scope.only().isEmpty()) {
            commands.removeIf(name ->
                    !scope.only().contains(name) && !Generator.stateBuilders().contains(name));
        }
        commands.removeAll(scope.skip());
        return commands;
    }

    private static <T> Optional<String> leftOut(Collection<T> all, Set<T> kept, String option) {
        String names = all.stream()
                .filter(one -> !kept.contains(one))
                .map(String::valueOf)
                .collect(joining(", "));
        return names.isEmpty() ? Optional.empty() : Optional.of(names + ": left out by " + option);
    }
}
