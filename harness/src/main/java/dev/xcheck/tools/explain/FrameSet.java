package dev.xcheck.tools.explain;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Release;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.text.Templates;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Every step of a script drawn: for intended behaviour, and for each release where it differs. One frame is much like
 * the last, so each line of markup is stored once, and a frame is a list of their numbers.
 */
final class FrameSet {
    private final Map<String, Integer> lines = new LinkedHashMap<>();
    private final List<int[]> intended = new ArrayList<>();
    private final Map<Release, Map<Integer, int[]>> departures = new LinkedHashMap<>();
    private final Map<Integer, int[]> policies = new TreeMap<>();
    private final List<String> replies = new ArrayList<>();

    /** What explain.js reads. */
    private record Json(
            Set<String> lines,
            List<int[]> intended,
            Map<Integer, int[]> policies,
            Map<String, Map<Integer, int[]>> releases) {}

    FrameSet(Script script, Profile profile, List<Release> releases, long start) {
        StepPlayer player = new StepPlayer(script, profile, 0, start);
        Map<Release, StepPlayer> others = new LinkedHashMap<>();
        releases.forEach(release -> others.put(release, new StepPlayer(script, Profile.of(release), 0, start)));
        releases.forEach(release -> departures.put(release, new TreeMap<>()));
        for (Step step : script.steps()) {
            StepState state = player.playNext();
            Frame frame = Frame.of(step, state);
            PolicyComparison.of(step, state)
                    .ifPresent(table -> policies.put(intended.size(), store("policies.html", table)));
            departures.forEach((release, frames) -> {
                Frame other = Frame.of(step, requireNonNull(others.get(release)).playNext());
                if (!other.equals(frame)) {
                    frames.put(intended.size(), store("frame.html", other));
                }
            });
            intended.add(store("frame.html", frame));
            replies.add(frame.brief());
        }
    }

    private int[] store(String template, Object view) {
        return Templates.fragment("tools/explain/" + template, view)
                .lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .mapToInt(line -> lines.computeIfAbsent(line, unseen -> lines.size()))
                .toArray();
    }

    String reply(int step) {
        return replies.get(step);
    }

    /** At how many steps the release differs. */
    int differences(Release release) {
        return requireNonNull(departures.get(release)).size();
    }

    String toJson() {
        Map<String, Map<Integer, int[]>> byName = new LinkedHashMap<>();
        departures.forEach((release, frames) -> byName.put(release.toString(), frames));
        return new ObjectMapper()
                .valueToTree(new Json(lines.keySet(), intended, policies, byName))
                .toString();
    }
}
