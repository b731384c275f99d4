package dev.xcheck.planted;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.cases.Case;
import dev.xcheck.cases.Corpus;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The lists of planted bugs keep up with the commands and the corpus. */
@Tag("planted")
class BugListsTest {
    @Test
    void thereAreAtLeast300() {
        long count = Stream.of(
                        ReplyBugs.all(),
                        RefusalBugs.all(),
                        RandomBugs.all(),
                        SecondBugs.all(),
                        ServerBugs.onceMissed(),
                        ServerBugs.inReplication(),
                        ServerBugs.inTrials(),
                        ServerBugs.besideKnownDefects())
                .mapToLong(Stream::count)
                .sum();

        assertThat(count).isGreaterThanOrEqualTo(300);
    }

    @Test
    void theSampleScriptHasEveryCommandSucceed() {
        assertThat(ReplyBugs.SAMPLE.commands().map(Step.Command::name)).containsAll(RefusalBugs.COMMANDS);
        assertThat(ReplyBugs.sampleReplies().values()).noneMatch(Reply.Failure.class::isInstance);
    }

    @Test
    void everyDefectOfARecentReleaseHasASecondBug() {
        List<String> defects = Corpus.bundled().stream()
                .filter(stored -> stored.source().startsWith("corpus/redis/defects/"))
                .map(Case::id)
                .toList();

        assertThat(defects).isNotEmpty();
        assertThat(Stream.of(SecondBugs.all(), ServerBugs.besideKnownDefects(), StandInTest.besideKnownDefects())
                        .<Named<?>>flatMap(bugs -> bugs)
                        .map(Named::getName))
                .containsAll(defects);
    }
}
