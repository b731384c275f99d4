package dev.xcheck.campaign;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.xcheck.check.CheckKind;
import dev.xcheck.generate.Generator;
import dev.xcheck.generate.builder.Plan;
import dev.xcheck.model.profile.Feature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.oracle.CheckScope;
import dev.xcheck.oracle.Oracle;
import dev.xcheck.oracle.ProbedServer;
import dev.xcheck.script.Capability;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.text.EnumNames;
import dev.xcheck.triage.RunRecorder;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Builds the generator's plan from the options and the servers' capabilities, and records what it leaves out. */
record PlanBuilder(Oracle oracle, RunRecorder recorder) {

    private static final int LEAST_PERCENT_ALLOWED = 80;

    /** Empty if no protocol is left. */
    Optional<Plan> plan(boolean liveClock) {
        CheckScope scope = oracle.scope();
        Profile profile = commonProfile();
        Set<Capability> capabilities = capabilities();
        Set<String> commands = chosenCommands();
        for (ProbedServer server : oracle.servers()) {
            server.pool().adapter().untested().forEach(recorder::leaveOut);
            server.expected().fidelity().untested().forEach(recorder::leaveOut);
        }
        leaveOut(oracle.possibleChecks().stream().filter(not(scope.checks()::contains)), "left out by --checks");
        leaveOut(Stream.of(Protocol.values()).filter(not(scope.protocols()::contains)), "left out by --resp");
        leaveOut(CommandSpecs.names().stream().filter(not(commands::contains)), "left out by --only or --skip");
        leaveOut(
                Stream.of(Feature.values()).filter(not(profile::has)).flatMap(feature -> feature.words().stream()),
                oracle.lacking());
        Set<String> lacking = new TreeSet<>();
        oracle.servers().forEach(server -> lacking.addAll(server.commands().lacking()));
        if (commands.removeAll(lacking)) {
            leaveOut(lacking.stream(), oracle.lacking());
        }
        if (commands.contains("XAUTOCLAIM")) {
            recorder.leaveOut(Generator.UNTESTED);
        }
        if (!scope.protocols().contains(Protocol.RESP2) && !capabilities.contains(Capability.RESP3)) {
            return Optional.empty();
        }
        requireMostCommands(profile);
        return Optional.of(new Plan(
                profile,
                commands,
                scope.protocols(),
                capabilities,
                oracle.roundTrips(),
                liveClock,
                !oracle.fidelity().isRedisDerived()));
    }

    private Set<Capability> capabilities() {
        Map<Capability, String> missing = oracle.workers().missing();
        missing.keySet().stream()
                .collect(groupingBy(missing::get))
                .forEach((why, all) -> leaveOut(all.stream().map(EnumNames::of), why));
        Set<Capability> capabilities = EnumSet.allOf(Capability.class);
        capabilities.removeIf(capability -> missing.containsKey(capability)
                || (capability == Capability.BLOCKING && !oracle.runs(CheckKind.BLOCKING)));
        return capabilities;
    }

    /** Withholds a PASS if the server forbids too many of the stream commands that the run should generate. */
    private void requireMostCommands(Profile profile) {
        List<String> wanted = chosenCommands().stream()
                .filter(name -> name.startsWith("X") && profile.knows(name))
                .toList();
        List<String> forbidden = wanted.stream()
                .filter(name -> oracle.servers().stream()
                        .anyMatch(server -> server.restrictions().forbidden().containsKey(name)))
                .toList();
        if ((wanted.size() - forbidden.size()) * 100 < wanted.size() * LEAST_PERCENT_ALLOWED) {
            recorder.gap("the server forbids " + forbidden.size() + " of the " + wanted.size()
                    + " stream commands, and a pass needs " + LEAST_PERCENT_ALLOWED + "% of them: "
                    + String.join(", ", forbidden));
        }
    }

    /** A feature that only one of two servers has is reported by its probe, and not generated. */
    private Profile commonProfile() {
        Profile profile = oracle.target().profile();
        for (Feature feature : Feature.values()) {
            profile = profile.with(
                    feature,
                    oracle.servers().stream()
                            .allMatch(server -> server.profile().has(feature)));
        }
        return profile;
    }

    private Set<String> chosenCommands() {
        Set<String> only = oracle.scope().only();
        Set<String> commands = new TreeSet<>(CommandSpecs.names());
        commands.removeIf(name -> !only.isEmpty()
                && !only.contains(name)
                && !Generator.stateBuilders().contains(name));
        commands.removeAll(oracle.scope().skip());
        return commands;
    }

    private void leaveOut(Stream<?> what, String why) {
        String names = what.map(String::valueOf).collect(joining(", "));
        if (!names.isEmpty()) {
            recorder.leaveOut(names + ": " + why);
        }
    }
}
