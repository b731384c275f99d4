package dev.xcheck.tools.explain;

import dev.xcheck.model.Model;
import dev.xcheck.model.call.WokenClient;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.text.TextFormat;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** All that {@code frame.html} shows of one step under one profile. */
record Frame(
        List<Answer> answers,
        String waiting,
        List<AbridgedItem<RemovalReasons.Decision>> decisions,
        List<AbridgedItem<String>> changes,
        List<String> remarks,
        List<String> clients,
        int database,
        List<AbridgedItem<KeyDrawing>> keys) {
    private static final int LONGEST_LINE = 200;
    private static final int MOST_LINES = 100;

    /** A reply and what it means, with the client that it wakes, if it is not the step's own. */
    record Answer(String woken, Reply reply, List<AbridgedItem<String>> meaning) {
        static Answer of(String woken, Reply reply, List<String> meaning) {
            return new Answer(
                    woken, reply, AbridgedItem.some(meaning, KeyDrawing.MOST_ROWS, line -> false, line -> line));
        }

        boolean refused() {
            return reply instanceof Reply.Failure;
        }

        List<AbridgedItem<String>> lines() {
            return AbridgedItem.some(
                    reply.lines(), MOST_LINES, line -> false, line -> TextFormat.shortened(line, LONGEST_LINE));
        }
    }

    static Frame of(Step step, StepState state) {
        List<Answer> answers = new ArrayList<>();
        String waiting = "";
        if (step instanceof Step.Command command) {
            Optional<Reply> own = state.outcome().reply();
            own.ifPresent(reply -> answers.add(Answer.of("", reply, ReplyMeaning.of(command, reply, state.queued()))));
            waiting = own.isEmpty() ? ReplyMeaning.ofBlocking(command.client()) : "";
        }
        for (WokenClient woken : state.outcome().woken()) {
            answers.add(Answer.of("client " + woken.client(), woken.reply(), ReplyMeaning.ofWaking(woken, step)));
        }
        List<String> changes = new ArrayList<>(ChangeSentences.ofClock(state));
        changes.addAll(ChangeSentences.ofLimits(state));
        Set<Bytes> touched = new HashSet<>(step.keys());
        for (var key : state.keys()) {
            if (changes.addAll(ChangeSentences.of(key))) {
                touched.add(key.key());
            }
        }
        return new Frame(
                answers,
                waiting,
                state.reasons().decisions(),
                AbridgedItem.some(changes, KeyDrawing.MOST_ROWS, line -> false, line -> line),
                RuleRemarks.on(state.outcome().marks()),
                unsettledClients(state.after().model()),
                state.database(),
                KeyDrawing.of(state, touched::contains));
    }

    private static List<String> unsettledClients(Model model) {
        return IntStream.rangeClosed(0, StepText.MAX_CLIENT)
                .filter(client -> model.isBlocked(client) || model.inTransaction(client))
                .mapToObj(client -> "client " + client + (model.isBlocked(client) ? " is blocked" : " is in MULTI"))
                .toList();
    }

    /** The step's own reply in a line of the log. */
    String brief() {
        return answers.stream()
                .filter(answer -> answer.woken().isEmpty())
                .map(answer -> TextFormat.shortened(answer.reply().toString(), LONGEST_LINE))
                .findFirst()
                .orElse(waiting.isEmpty() ? "" : "(blocks)");
    }
}
