package dev.xcheck.tools.explain.playground;

import static java.util.stream.Collectors.toSet;

import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.TransactionTracker;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Moves typed reads that may block off client 0, which could otherwise send nothing to serve them. */
final class ReaderClients {
    static final String NOTE = "A read with BLOCK gets a client of its own, so that your next commands can serve it."
            + " Start a line with @ and a number to choose its client.";

    private ReaderClients() {}

    /** Changes the steps from this index on. A new client would not be in the database that client 0 has selected. */
    static Script assign(Script script, int from) {
        if (script.commands().anyMatch(command -> command.name().equals("SELECT"))) {
            return script;
        }
        Set<Integer> used = script.commands().map(Step.Command::client).collect(toSet());
        Iterator<Integer> free = IntStream.rangeClosed(1, StepText.MAX_CLIENT)
                .filter(client -> !used.contains(client))
                .iterator();
        TransactionTracker transactions = new TransactionTracker();
        List<Step> steps = new ArrayList<>();
        for (Step step : script.steps()) {
            steps.add(
                    steps.size() >= from
                                    && step instanceof Step.Command read
                                    && read.client() == 0
                                    && read.mayBlock()
                                    && !transactions.isOpen(0)
                                    && free.hasNext()
                            ? new Step.Command(free.next(), read.words())
                            : step);
            transactions.follow(step);
        }
        return script.withSteps(steps);
    }
}
