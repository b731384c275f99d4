package dev.xcheck.check.effects;

import dev.xcheck.model.call.Signal;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Quoting;
import java.util.List;
import java.util.stream.Stream;

/** Spells side effects in one line, for reports and for the exports that compare them. */
public final class EffectText {
    public static final String NOTHING = "nothing";

    public static final String RISE = "a rise";

    public static final String LESS = "less than before the step";

    static final String POSITIVE = "a positive number";

    private EffectText() {}

    static String within(long bytes) {
        return "within " + bytes + " bytes of the original's";
    }

    /** Such as {@code new s ; xadd s}. A database other than the first follows its event: {@code xadd@1 s}. */
    public static String events(List<Signal.Notification> events) {
        return line(events.stream()
                .map(event -> Quoting.escape(event.event()) + (event.database() == 0 ? "" : "@" + event.database())
                        + " " + Quoting.join(List.of(event.key()))));
    }

    static String commands(List<List<Bytes>> commands) {
        return line(commands.stream().map(Quoting::join));
    }

    private static String line(Stream<String> parts) {
        return parts.reduce((first, next) -> first + " ; " + next).orElse(NOTHING);
    }
}
