package dev.xcheck.explain;

import dev.xcheck.model.Model;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.page.Words;
import dev.xcheck.script.ReplyText;
import dev.xcheck.script.Step;
import dev.xcheck.script.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All that {@code frame.html} shows of one step under one profile. */
record Frame(
        List<Answer> answers,
        boolean blocks,
        List<Shown<Reasons.Decision>> decisions,
        List<Shown<String>> changes,
        List<String> remarks,
        List<String> clients,
        List<Shown<Drawing>> keys) {
    private static final int LONGEST_LINE = 200;
    private static final int MOST_LINES = 100;

    /** A reply, with the client that it wakes, if it is not the step's own. */
    record Answer(String woken, Reply reply) {
        boolean refused() {
            return reply instanceof Reply.Failure;
        }

        List<Shown<String>> lines() {
            return Shown.some(
                    ReplyText.lines(reply), MOST_LINES, line -> false, line -> Words.shortened(line, LONGEST_LINE));
        }
    }

    static Frame of(Step step, Moment moment) {
        List<Answer> answers = new ArrayList<>();
        moment.outcome().reply().ifPresent(reply -> answers.add(new Answer("", reply)));
        boolean blocks = step instanceof Step.Command && answers.isEmpty();
        moment.outcome().woken().forEach(wake -> answers.add(new Answer("client " + wake.client(), wake.reply())));

        List<String> changes = new ArrayList<>(Changes.ofLimits(moment));
        Set<Bytes> touched = new HashSet<>(Syntax.keys(step));
        for (var key : moment.keys()) {
            if (changes.addAll(Changes.of(key))) {
                touched.add(key.key());
            }
        }
        return new Frame(
                answers,
                blocks,
                moment.reasons().decisions(),
                Shown.some(changes, Drawing.MOST_ROWS, line -> false, line -> line),
                RuleRemarks.on(moment.outcome().marks()),
                unsettledClients(moment.after().model()),
                Drawing.of(moment, touched::contains));
    }

    private static List<String> unsettledClients(Model model) {
        return Walk.clients()
                .filter(client -> model.isBlocked(client) || model.inTransaction(client))
                .mapToObj(client -> "client " + client + (model.isBlocked(client) ? " is blocked" : " is in MULTI"))
                .toList();
    }

    /** The step's own reply in a line of the log. */
    String brief() {
        return answers.stream()
                .filter(answer -> answer.woken().isEmpty())
                .map(answer -> Words.shortened(ReplyText.inline(answer.reply()), LONGEST_LINE))
                .findFirst()
                .orElse(blocks ? "(blocks)" : "");
    }
}
