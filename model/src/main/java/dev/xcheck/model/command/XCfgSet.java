package dev.xcheck.model.command;

import dev.xcheck.model.coverage.Mark;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.model.state.Producers;
import java.util.OptionalLong;

/** {@code XCFGSET key [IDMP-DURATION seconds] [IDMP-MAXSIZE count]} */
final class XCfgSet {
    private static final long LONGEST_DURATION = 86_400;
    private static final long LARGEST_SIZE = 10_000;

    private XCfgSet() {}

    static Reply run(Arguments arguments, Context context) {
        Bytes key = arguments.next();
        Producers producers = context.existingStream(key).producers();
        if (!arguments.hasNext()) {
            throw new CommandError("ERR At least one parameter must be specified");
        }
        OptionalLong duration = OptionalLong.empty();
        OptionalLong maxSize = OptionalLong.empty();
        while (arguments.hasNext()) {
            if (arguments.accept("IDMP-DURATION", 1)) {
                duration = parseOnce(arguments, duration, "IDMP-DURATION", LONGEST_DURATION, "seconds");
            } else if (arguments.accept("IDMP-MAXSIZE", 1)) {
                maxSize = parseOnce(arguments, maxSize, "IDMP-MAXSIZE", LARGEST_SIZE, "entries");
            } else {
                throw new CommandError(Errors.SYNTAX);
            }
        }
        boolean hadPairs = !producers.pairs().isEmpty();
        boolean changed =
                producers.configure(duration.orElse(producers.duration()), maxSize.orElse(producers.maxSize()));
        context.markIf(changed ? Mark.XCFGSET_FORGOT_PAIRS : Mark.XCFGSET_KEPT_PAIRS, hadPairs);
        context.touchGroups(key, changed);
        if (changed) {
            context.propagate(arguments.words());
        }
        return Reply.Status.OK;
    }

    private static OptionalLong parseOnce(
            Arguments arguments, OptionalLong earlier, String option, long most, String unit) {
        if (earlier.isPresent()) {
            throw new CommandError("ERR " + option + " specified multiple times");
        }
        long value = arguments.nextInteger();
        if (value < 1 || value > most) {
            throw new CommandError("ERR " + option + " must be between 1 and " + most + " " + unit);
        }
        return OptionalLong.of(value);
    }
}
