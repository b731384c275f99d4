package dev.xcheck.script;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.StreamId;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Tells what the model expects of a script, and how much of that depends on the clock. */
public final class Predictions {

    /** About six years. */
    public static final long LATER_MILLIS = 200_000_000_000L;

    private static final Pattern TIMESTAMP = Pattern.compile("\\b\\d{13}\\b");

    private Predictions() {}

    /** The script on each of the three clocks. */
    public static Prediction<Simulation> of(Script script, Profile profile, long start) {
        return new Prediction<>(
                Simulation.of(script, profile, start, 0),
                Simulation.of(script, profile, start + LATER_MILLIS, 0),
                Simulation.of(script, profile, start, 1));
    }

    /** The replies that are the same whenever the script runs, as redis-cli prints them, by the step's index. */
    public static Map<Integer, List<String>> timelessReplies(Script script, Profile profile) {
        Prediction<Simulation> runs = of(script, profile, Simulation.START);
        // A simulation does not know what a promoted replica or a replayed AOF has lost.
        return IntStream.range(0, script.steps().size())
                .boxed()
                .takeWhile(step -> script.steps()
                        .get(step)
                        .roundTrip()
                        .filter(RoundTrip::follows)
                        .isEmpty())
                .filter(step -> runs.still().reply(step).isPresent()
                        && runs.map(run -> run.reply(step)).isTimeless())
                .collect(toMap(
                        step -> step,
                        step -> runs.still().reply(step).orElseThrow().lines()));
    }

    /**
     * Whether the script has the same effects however the clock ticks, though its replies may show the time. Running
     * the clock backwards reveals an idle time that only just meets its threshold.
     */
    public static boolean takesOnePath(Script script, Profile profile) {
        return LongStream.of(0, 1, -1)
                        .mapToObj(tick -> Simulation.of(script, profile, Simulation.START, tick))
                        .map(run -> IntStream.range(0, script.steps().size())
                                .mapToObj(step -> run.result(step).map(Predictions::withoutTimes))
                                .toList())
                        .distinct()
                        .count()
                == 1;
    }

    private static String withoutTimes(Reply reply) {
        if (reply instanceof Reply.Bulk bulk) {
            return StreamId.parse(bulk.value(), 0).map(id -> "-" + id.seq()).orElse("");
        }
        return reply.items().stream().map(Predictions::withoutTimes).toList().toString();
    }

    /**
     * Whether a server's wrong reply may hold a time. The model cannot predict that reply, so this goes by its text.
     */
    public static boolean mayShowClock(String command, String printed) {
        return (CommandSpecs.of(command).is(CommandFlag.SHOWS_IDLE_TIME)
                        && printed.chars().anyMatch(Character::isDigit))
                || TIMESTAMP.matcher(printed).find();
    }
}
