package dev.xcheck.result;

import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Groups the few new findings of an implementation whose other bugs are accepted. One change can show in many ways. */
final class ByChange {
    private ByChange() {}

    /** Joins the bugs that are at one command, or do the same harm to data. The worst must come first. */
    static List<Bug> join(List<Bug> bugs) {
        List<List<Bug>> groups = new ArrayList<>();
        for (Bug bug : bugs) {
            List<List<Bug>> related = groups.stream()
                    .filter(group -> group.stream().anyMatch(other -> areRelated(bug, other)))
                    .toList();
            groups.removeAll(related);
            groups.add(Stream.concat(related.stream().flatMap(List::stream), Stream.of(bug))
                    .sorted(Comparator.comparingInt(bugs::indexOf))
                    .toList());
        }
        return groups.stream()
                .sorted(Comparator.comparingInt(group -> bugs.indexOf(group.get(0))))
                .map(ByChange::asOne)
                .toList();
    }

    private static boolean areRelated(Bug one, Bug other) {
        Signature first = one.simplest().signature();
        Signature second = other.simplest().signature();
        return one.simplest().status().isUnexcused()
                && one.simplest().status() == other.simplest().status()
                && ((first.command().isPresent() && first.command().equals(second.command()))
                        || (one.severity() == Severity.DATA && first.isLike(second)));
    }

    private static Bug asOne(List<Bug> group) {
        List<String> commands = group.stream()
                .skip(1)
                .flatMap(bug -> bug.simplest().signature().command().stream())
                .distinct()
                .toList();
        return group.size() == 1
                ? group.get(0)
                : new Bug(
                        group.stream().flatMap(bug -> bug.members().stream()).toList(),
                        group.get(0).title() + "; and " + TextFormat.count(group.size() - 1, "more difference") + " at "
                                + TextFormat.list(commands));
    }
}
