package dev.xcheck.campaign;

import static java.util.stream.Collectors.groupingBy;

import dev.xcheck.check.Judgement;
import dev.xcheck.finding.Suppression;
import dev.xcheck.finding.Suppressions;
import dev.xcheck.finding.Tally;
import dev.xcheck.finding.Tally.Outcomes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What one script showed, without its trace, which is large.
 *
 * @param index the script's place among those of its origin
 * @param suppressions what was tolerated in it, and what was left out of it
 */
record Checked(
        long index,
        List<Sighting> sightings,
        Optional<Trace.Fault> fault,
        Tally tally,
        List<Suppression> suppressions) {
    private static final Outcomes OK = new Outcomes(1, 0);
    private static final Outcomes ERROR = new Outcomes(0, 1);

    /** {@code log} has what was left out of the script before it ran. */
    static Checked of(long index, Trace trace, Examiner.Examination examination, Suppressions log) {
        Judgement judgement = examination.judgement();
        judgement.tolerated().forEach(log::add);
        log.leaveOut(
                "the rest of a script, after a difference or a fault had ended it", trace.script(), judgement.steps());
        return new Checked(index, examination.sightings(), trace.fault(), tally(trace, judgement), log.all());
    }

    /** What probes have shown, by script. Their commands are not counted. */
    static List<Checked> ofProbes(List<Sighting> sightings) {
        List<Checked> scripts = new ArrayList<>();
        sightings.stream()
                .collect(groupingBy(Sighting::script, LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(shown ->
                        scripts.add(new Checked(scripts.size(), shown, Optional.empty(), Tally.NONE, List.of())));
        return scripts;
    }

    /** A script that did not run. */
    static Checked skipped(long index, Tally tally, Suppressions log) {
        return new Checked(index, List.of(), Optional.empty(), tally, log.all());
    }

    long differences() {
        return sightings.size()
                + suppressions.stream()
                        .filter(one -> one.kind() == Suppression.Kind.TOLERATED)
                        .mapToLong(Suppression::count)
                        .sum();
    }

    Checked keeping(Predicate<Sighting> wanted) {
        return new Checked(index, sightings.stream().filter(wanted).toList(), fault, tally, suppressions);
    }

    private static Tally tally(Trace trace, Judgement judgement) {
        List<Step> steps = trace.script().steps();
        Map<String, Outcomes> byCommand = new HashMap<>();
        Map<String, Long> byOption = new HashMap<>();
        long commands = 0;
        long dumps = 0;
        for (int i = 0; i < judgement.steps(); i++) {
            Trace.Exchange exchange = trace.exchanges().get(i);
            dumps += judgement.comparedState() ? exchange.state().size() : 0;
            if (steps.get(i) instanceof Step.Command command) {
                boolean refused = exchange.reply().orElse(null) instanceof Reply.Failure;
                String name = command.name();
                byCommand.merge(name, refused ? ERROR : OK, Outcomes::plus);
                if (!refused) {
                    command.words(Role.OPTION)
                            .forEach(option -> byOption.merge(name + " " + option.keyword(), 1L, Long::sum));
                }
                commands++;
            }
        }
        Map<String, Long> marks = new HashMap<>();
        judgement.marks().forEach((mark, hits) -> marks.put(mark.id(), (long) hits));
        long planned = trace.script().commands().count();
        boolean completed = judgement.steps() == steps.size() && trace.fault().isEmpty();
        return new Tally(1, completed ? 1 : 0, planned, commands, dumps, byCommand, byOption, marks);
    }
}
