package dev.xcheck.tools.export;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ReplyPath;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What must hold of the value at a path in a named reply, once the bug is gone. */
record Condition(String reply, ReplyPath path, Test test) {
    sealed interface Test {}

    /** @param value empty if the reply must have nothing there */
    record Expect(Optional<Reply> value) implements Test {}

    record Reject(Reply wrong) implements Test {}

    /** The value equals that in another reply. */
    record Same(String original) implements Test {}

    /** The number, less that in another reply, is within these bounds. Only the shell script has this test. */
    record Exceeds(String other, long least, long most) implements Test {}

    /** The number, or the time in an ID, is close to this value: absolute, or counted from the script's start. */
    record Near(long millis, boolean sinceStart) implements Test {}

    /** The name of the template's function that makes the test. */
    String function() {
        if (test instanceof Expect) {
            return "expect";
        } else if (test instanceof Exceeds) {
            return "exceeds";
        }
        return test instanceof Reject ? "reject" : test instanceof Same ? "same" : "near";
    }

    List<String> arguments() {
        return arguments(Reply::toString);
    }

    /** The arguments of that function, for a format that shows replies in its own way. */
    List<String> arguments(Function<Reply, String> show) {
        if (test instanceof Expect expect) {
            return List.of(reply, path.toString(), expect.value().map(show).orElse("(missing)"));
        } else if (test instanceof Reject reject) {
            return List.of(reply, path.toString(), show.apply(reject.wrong()));
        } else if (test instanceof Exceeds exceeds) {
            return List.of(
                    reply,
                    path.toString(),
                    exceeds.other(),
                    Long.toString(exceeds.least()),
                    Long.toString(exceeds.most()));
        } else if (test instanceof Near near) {
            return List.of(reply, path.toString(), Long.toString(near.millis()), near.sinceStart() ? "start" : "zero");
        }
        return List.of(reply, path.toString(), ((Same) test).original());
    }
}
