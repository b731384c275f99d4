package dev.xcheck.tools.history;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Prediction;
import dev.xcheck.script.Predictions;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Simulation;
import dev.xcheck.tools.history.ReaderNotes.Reason;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Compares the replies in a text with the model's, as a check on the reading: they show a command that was missed. */
final class PastedReplies {
    /** What redis-cli prints only on a terminal. */
    private static final Pattern NOTATION = Pattern.compile("^(?:\\d+[)#~] +)+|\\(integer\\) |\"");

    private static final Pattern ERROR = Pattern.compile("\\(error\\)|[A-Z]+ ");

    private PastedReplies() {}

    /** The text may come from any release. A difference in its last reply may well be what it was written to show. */
    static void compare(List<SourcedStep> steps, Protocol protocol, ReaderNotes notes) {
        int[] answered = IntStream.range(0, steps.size())
                .filter(index -> steps.get(index).source().reply() != null)
                .toArray();
        if (answered.length == 0) {
            return;
        }
        Script script = new Script(
                Settings.DEFAULT,
                protocol,
                steps.stream().map(SourcedStep::step).toList());
        long followed = 0;
        for (Iterator<Profile> profiles = profiles().iterator(); profiles.hasNext() && followed < answered.length; ) {
            Prediction<Simulation> runs = Predictions.of(script, profiles.next(), Simulation.START);
            followed = Math.max(
                    followed,
                    Arrays.stream(answered)
                            .takeWhile(index -> agrees(
                                    runs.map(run -> run.reply(index).map(PastedReplies::gist)), steps.get(index)))
                            .count());
        }
        if (followed < answered.length) {
            notes.add(
                    followed == answered.length - 1 ? Reason.LAST_REPLY : Reason.OTHER_HISTORY,
                    steps.get(answered[(int) followed]).source().line());
        }
    }

    /** The first and the newest patch of each line, which between them have its defects and their fixes. */
    private static Stream<Profile> profiles() {
        return Profile.lines().stream()
                .flatMap(newest -> Stream.of(Profile.of(newest), Profile.named(newest.line() + ".0")));
    }

    private static boolean agrees(Prediction<Optional<String>> modelled, SourcedStep step) {
        String pasted = gist(requireNonNull(step.source().reply()));
        return !modelled.isTimeless()
                || modelled.still().isEmpty()
                || Predictions.mayShowClock(step.step().name(), pasted)
                || (pasted + " ").startsWith(modelled.still().get() + " ");
    }

    private static String gist(Reply reply) {
        return gist(reply.lines().get(0));
    }

    /**
     * A reply's first value. Errors are alike whatever their words, and so are the ways to say that there is nothing.
     */
    private static String gist(String line) {
        return ERROR.matcher(line).lookingAt() && !line.matches("(OK|QUEUED)\\b.*")
                ? "error"
                : NOTATION.matcher(line.strip()).replaceAll("").replaceFirst("^\\((nil|null|empty)[^)]*\\)", "nothing");
    }
}
