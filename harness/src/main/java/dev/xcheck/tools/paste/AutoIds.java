package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.paste.StepTranslation.Sourced;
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
    private final Set<AutoIdMatcher> idempotent = new HashSet<>();
    private boolean quoted;

    private AutoIds() {}

    static List<Step> tie(List<Sourced> sourced, ReaderNotes notes) {
        AutoIds ids = new AutoIds();
        List<Step> steps = new ArrayList<>(sourced.size());
        for (Sourced one : sourced) {
            if (one.step() instanceof Step.Command command) {
                ids.follow(steps.size(), command, one.source());
            }
            steps.add(one.step());
        }
        if (ids.quoted) {
            ids.timelines.values().stream()
                    .distinct()
                    .filter(timeline -> !ids.idempotent.contains(timeline))
                    .forEach(timeline -> timeline.ids(notes)
                            .forEach((step, id) -> steps.set(step, withId((Step.Command) steps.get(step), id))));
        }
        return steps;
    }

    private void follow(int step, Step.Command command, ParsedCommand source) {
        List<Bytes> words = command.words();
        List<Role> roles = CommandSpecs.roles(words);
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
            }
            // A read of several streams has an ID for each.
            AutoIdMatcher timeline = timeline(keys.get(Math.min(seen++, keys.size() - 1)));
            Matcher id = CLOCK_ID.matcher(words.get(i).chars());
            if (i == own && words.get(i).equals(STAR)) {
                timeline.add(step, source);
                if (roles.subList(0, own).contains(Role.PRODUCER)) {
                    idempotent.add(timeline);
                }
            } else if (i == own || name.equals("XSETID")) {
                timeline.raise(words.get(i).chars());
                quoted |= id.matches();
            } else if (id.matches()) {
                quoted = true;
                int sequence = id.group(2) == null ? 0 : Integer.parseInt(id.group(2));
                timeline.quote(Long.parseLong(id.group(1)), sequence, step, source.line());
            }
        }
    }

    private AutoIdMatcher timeline(Bytes key) {
        return timelines.computeIfAbsent(key, unused -> new AutoIdMatcher());
    }

    private static Step withId(Step.Command add, String id) {
        List<Bytes> words = new ArrayList<>(add.words());
        words.set(CommandSpecs.roles(words).lastIndexOf(Role.ID), Bytes.of(id));
        return add.withWords(words);
    }
}
