package dev.xcheck.tools.paste;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a server held before a text's first command. */
public interface StartingState {
    StartingState EMPTY = keys -> Map.of();

    /** For each database, the commands that make the streams of these names; with no names, all streams. */
    Map<Integer, List<List<Bytes>>> commands(Set<Bytes> keys);
}
