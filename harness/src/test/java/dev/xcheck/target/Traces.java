package dev.xcheck.target;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.RoundTrip;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Short ways to write scripts and to read traces. */
public final class Traces {
    private Traces() {}

    /** As {@link Script#of}, but a line that starts with {@code raw} may hold a command that no script should. */
    public static Script script(String... lines) {
        return Script.of().withSteps(Arrays.stream(lines).map(Traces::step).toList());
    }

    private static Step step(String line) {
        return line.startsWith("raw ")
                ? new Step.Command(0, Quoting.split(Bytes.of(line.substring("raw ".length()))))
                : Script.of(line).steps().get(0);
    }

    public static Script withFinalChecks(Script script, RoundTrip... roundTrips) {
        return script.withSettings(script.settings().withFinalChecks(Set.of(roundTrips)));
    }

    public static Script with(Script script, String parameter, String value) {
        return script.withSettings(script.settings().with(parameter, value));
    }

    /** The trace with its last exchange changed. */
    public static Trace withLast(Trace trace, UnaryOperator<Trace.Exchange> change) {
        List<Trace.Exchange> exchanges = new ArrayList<>(trace.exchanges());
        exchanges.add(change.apply(exchanges.remove(exchanges.size() - 1)));
        return new Trace(trace.script(), exchanges, trace.copies(), trace.fault());
    }

    /** A reply in RESP2, with each field of that name set to what the function makes of the map that holds it. */
    public static Reply replacing(String field, Reply reply, ToLongFunction<Reply> value) {
        List<Reply> items = new ArrayList<>(reply.items().stream()
                .map(item -> replacing(field, item, value))
                .toList());
        int name = items.indexOf(new Reply.Bulk(Bytes.of(field)));
        if (name >= 0) {
            items.set(name + 1, new Reply.Int(value.applyAsLong(reply)));
        }
        return items.isEmpty() ? reply : new Reply.Array(items);
    }

    /** Each step's reply, or "-", and then what each woken client got. */
    public static List<String> replies(Trace trace) {
        return trace.exchanges().stream()
                .map(exchange -> exchange.reply().map(Traces::brief).orElse("-")
                        + exchange.woken().stream()
                                .map(woken -> " @" + woken.client() + " " + brief(woken.reply()))
                                .collect(Collectors.joining()))
                .toList();
    }

    /** A field of the first key's XINFO STREAM. */
    public static String field(List<Trace.Observation> observations, String name) {
        List<Reply> fields = observations.get(0).reply().items();
        return brief(fields.get(fields.indexOf(new Reply.Bulk(Bytes.of(name))) + 1));
    }

    public static String brief(Reply reply) {
        if (reply instanceof Reply.Status status) {
            return status.text().chars();
        } else if (reply instanceof Reply.Failure failure) {
            return failure.text().chars().replaceFirst(" .*", "");
        } else if (reply instanceof Reply.Int number) {
            return Long.toString(number.value());
        } else if (reply instanceof Reply.Bulk bulk) {
            return bulk.value().chars();
        } else if (reply instanceof Reply.Nil) {
            return "nil";
        }
        return reply.items().stream().map(Traces::brief).collect(Collectors.joining(" ", "[", "]"));
    }
}
