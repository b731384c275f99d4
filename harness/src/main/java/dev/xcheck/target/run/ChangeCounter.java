package dev.xcheck.target.run;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.resp.Pipeline;
import java.util.List;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows {@code rdb_changes_since_last_save} from one reading of INFO to the next. */
final class ChangeCounter {
    static final List<Bytes> QUERY = Bytes.list("INFO", "persistence");

    private static final Pattern FIELDS =
            Pattern.compile("rdb_changes_since_last_save:(\\d{1,18})\\s+rdb_bgsave_in_progress:(\\d)");

    /** Empty while a save is under way, whose end will lower the counter. */
    private OptionalLong last = OptionalLong.empty();

    /** How far it has risen; empty if a save may have come between. */
    OptionalLong since(Reply info) {
        OptionalLong before = last;
        Matcher fields = FIELDS.matcher(Pipeline.text(info));
        last = fields.find() && fields.group(2).equals("0")
                ? OptionalLong.of(Long.parseLong(fields.group(1)))
                : OptionalLong.empty();
        return before.isPresent() && last.orElse(-1) >= before.getAsLong()
                ? OptionalLong.of(last.getAsLong() - before.getAsLong())
                : OptionalLong.empty();
    }
}
