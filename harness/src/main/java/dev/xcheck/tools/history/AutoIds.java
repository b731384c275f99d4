package dev.xcheck.tools.history;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Gives each {@code XADD *} the ID that it had when the file was recorded, since a new run would make other IDs than
 * later commands quote. A script that quotes none keeps {@code *}, and so does a stream with an idempotent add, which
 * requires it.
 */
final class AutoIds {
    private static final Pattern CLOCK_ID = Pattern.compile("\\(?(\\d{13})(?:-(\\d{1,9}))?");
    private static final Bytes STAR = Bytes.of("*");

    private final Map<Bytes, AutoIdMatcher> timelines = new HashMap<>();
    private final Map<AutoIdMatcher, Integer> firstQuotedOn = new HashMap<>();
    private final Set<AutoIdMatcher> automatic = new HashSet<>();
    private final Set<AutoIdMatcher> idempotent = new HashSet<>();

    private AutoIds(List<SourcedStep> steps) {
        for (int index = 0; index < steps.size(); index++) {
            if (steps.get(index).step() instanceof Step.Command command) {
                follow(index, command, steps.get(index).source());
            }
        }
    }

    /** The keys whose IDs are quoted, and cannot be given since an idempotent add makes some. */
    static Set<Bytes> untieable(List<SourcedStep> steps) {
        AutoIds ids = new AutoIds(steps);
        return ids.timelines.entrySet().stream()
                .filter(key -> ids.idempotent.contains(key.getValue()) && ids.firstQuotedOn.containsKey(key.getValue()))
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    static List<SourcedStep> tie(List<SourcedStep> sourced, ReaderNotes notes) {
        AutoIds ids = new AutoIds(sourced);
        List<SourcedStep> steps = new ArrayList<>(sourced);
        for (AutoIdMatcher timeline :
                ids.firstQuotedOn.isEmpty() ? Set.<AutoIdMatcher>of() : Set.copyOf(ids.timelines.values())) {
            if (!ids.idempotent.contains(timeline)) {
                timeline.ids(notes).forEach((index, id) -> steps.set(index, withId(steps.get(index), id)));
            } else if (ids.firstQuotedOn.containsKey(timeline)) {
                notes.add(Reason.UNKNOWN_ID, ids.firstQuotedOn.get(timeline));
            }
        }
        return steps;
    }

    private void follow(int step, Step.Command command, Source source) {
        List<Bytes> words = command.words();
        List<Role> roles = command.roles();
        List<Bytes> keys = command.keys();
        String name = command.name();
        if (keys.size() == 2 && (name.equals("RENAME") || name.equals("COPY"))) {
            timelines.putIfAbsent(keys.get(1), timeline(keys.get(0)));
        }
        int own = name.equals("XADD") ? roles.lastIndexOf(Role.ID) : -1;
        int seen = 0;
        for (int i = 0; i < words.size() && !keys.isEmpty(); i++) {
            if (roles.get(i) != Role.ID) {
                continue;
            } // A read of several streams has an ID for each.
            AutoIdMatcher timeline = timeline(keys.get(Math.min(seen++, keys.size() - 1)));
            Matcher id = CLOCK_ID.matcher(words.get(i).chars());
            if (id.matches() && (i != own || automatic.contains(timeline))) {
                firstQuotedOn.putIfAbsent(timeline, source.line());
            }
            if (i == own && words.get(i).equals(STAR)) {
                timeline.add(step, source);
                automatic.add(timeline);
                if (roles.subList(0, own).contains(Role.PRODUCER)) {
                    idempotent.add(timeline);
                }
            } else if (i == own || name.equals("XSETID")) {
                timeline.raise(words.get(i).chars());
                if (i != own && !words.get(i - 1).is("MAXDELETEDID") && id.matches() && id.group(2) != null) {
                    timeline.quoteAsLast(Long.parseLong(id.group(1)), Integer.parseInt(id.group(2)));
                }
            } else if (id.matches()
                    && (source.log() == null
                            || (id.group(2) != null && !words.get(i - 1).is("MINID")))) {
                // In a log, a bound that a program has worked out from its clock is no ID of an entry.
                int sequence = id.group(2) == null ? 0 : Integer.parseInt(id.group(2));
                timeline.quote(
                        Long.parseLong(id.group(1)), sequence, step, source.line(), command.is(CommandFlag.ID_LIST));
            }
        }
    }

    private AutoIdMatcher timeline(Bytes key) {
        return timelines.computeIfAbsent(key, unused -> new AutoIdMatcher());
    }

    private static SourcedStep withId(SourcedStep sourced, String id) {
        Step.Command add = (Step.Command) sourced.step();
        List<Bytes> words = new ArrayList<>(add.words());
        words.set(add.roles().lastIndexOf(Role.ID), Bytes.of(id));
        return sourced.with(add.withWords(words));
    }
}
