package dev.xcheck.report.html;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.xcheck.check.Severity;
import dev.xcheck.report.FindingText;
import dev.xcheck.report.ReportFiles;
import dev.xcheck.report.RunChanges;
import dev.xcheck.result.Bug;
import dev.xcheck.result.Finding;
import dev.xcheck.result.Finding.Status;
import dev.xcheck.result.RunResult;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A run's bugs in the page's three lists, each with the worst first, and what they can be filtered by. */
record FindingLists(List<Group> unexcused, List<Group> fixed, List<Group> known) {
    /** With more bugs than this, all start closed, so that they read as a list. */
    private static final int MOST_OPEN = 3;

    /** One bug: its simplest finding, and the others that most likely have the same cause. */
    record Group(Bug bug, FindingCard simplest, List<FindingCard> variants) {
        Stream<FindingCard> cards() {
            return Stream.concat(Stream.of(simplest), variants.stream());
        }

        String variantCount() {
            return TextFormat.count(variants.size(), "variant");
        }

        /** What they all have in common, if the simplest one's title does not say it. */
        String sharedTitle() {
            return bug.title().equals(bug.simplest().title()) ? "" : bug.title();
        }
    }

    /** A menu of the values that the findings have, each with how many have it. */
    record Filter(String name, String label, List<Choice> choices) {}

    record Choice(String value, long count) {}

    static FindingLists of(RunResult run, Optional<RunChanges> since) {
        List<Bug> bugs = run.bugs().stream()
                .sorted(Comparator.comparing(
                                (Bug bug) -> !bug.simplest().status().isUnexcused())
                        .thenComparing(Bug::severity))
                .toList();
        boolean few =
                bugs.stream().filter(bug -> FindingText.isToldInFull(bug, run)).count() <= MOST_OPEN;
        Cards cards = new Cards(run, since, new HashSet<>());
        List<Group> unexcused = new ArrayList<>();
        List<Group> fixed = new ArrayList<>();
        List<Group> known = new ArrayList<>();
        for (Bug bug : bugs) {
            if (FindingText.isToldInFull(bug, run)) {
                unexcused.add(cards.group(bug, few));
            } else {
                (bug.simplest().status() == Status.FIXED ? fixed : known).add(cards.group(bug, false));
            }
        }
        return new FindingLists(unexcused, fixed, known);
    }

    private record Cards(RunResult run, Optional<RunChanges> since, Set<String> anchors) {
        Group group(Bug bug, boolean open) {
            return new Group(
                    bug,
                    card(sightings(bug, bug.simplest()), bug.severity(), open),
                    bug.variants().stream()
                            .map(variant -> card(sightings(bug, variant), variant.severity(), false))
                            .toList());
        }

        private static List<Finding> sightings(Bug bug, Finding finding) {
            return bug.members().stream()
                    .filter(member -> member.id().equals(finding.id()))
                    .toList();
        }

        private FindingCard card(List<Finding> sightings, Severity severity, boolean open) {
            Finding finding = sightings.get(0);
            // One ID can be in two lists, as when a probe finds a defect gone and a script still shows it.
            String anchor = ReportFiles.anchorOf(finding.id());
            return new FindingCard(
                    sightings,
                    severity,
                    run,
                    anchors.add(anchor) ? anchor : anchor + "-" + finding.status(),
                    since.filter(changes -> changes.isAdded(finding)).isPresent(),
                    open);
        }
    }

    private Stream<FindingCard> cards() {
        return Stream.of(unexcused, fixed, known).flatMap(List::stream).flatMap(Group::cards);
    }

    boolean any() {
        return cards().findAny().isPresent();
    }

    boolean several() {
        return cards().count() > 1;
    }

    List<Filter> filters() {
        return List.of(
                filter("command", "Any command", FindingCard::commands),
                filter("check", "Any check", FindingCard::checks),
                filter(
                        "severity",
                        "Any severity",
                        card -> card.fixed() ? List.<Severity>of() : List.of(card.severity())));
    }

    private <T extends Comparable<T>> Filter filter(String name, String label, Function<FindingCard, List<T>> values) {
        Map<T, Long> counts = cards().flatMap(card -> values.apply(card).stream())
                .collect(groupingBy(value -> value, TreeMap::new, counting()));
        return new Filter(
                name,
                label,
                counts.entrySet().stream()
                        .map(count -> new Choice(count.getKey().toString(), count.getValue()))
                        .toList());
    }

    /** Such as {@code 3 data, 1 counter; 2 variants}. */
    String severities() {
        int variants =
                unexcused.stream().mapToInt(group -> group.variants().size()).sum();
        return unexcused.stream()
                        .collect(groupingBy(group -> group.bug().severity(), TreeMap::new, counting()))
                        .entrySet()
                        .stream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", "))
                + (variants == 0 ? "" : "; " + TextFormat.count(variants, "variant"));
    }
}
