package dev.xcheck.model.command;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over a command's words, which starts after its name. */
public final class Arguments {
    private final List<Bytes> words;
    private int index;

    Arguments(List<Bytes> words, int first) {
        this.words = words;
        this.index = first;
    }

    /** The whole command, its name included. */
    List<Bytes> words() {
        return words;
    }

    int remaining() {
        return words.size() - index;
    }

    boolean hasNext() {
        return index < words.size();
    }

    Bytes peek() {
        return words.get(index);
    }

    Bytes next() {
        return words.get(index++);
    }

    List<Bytes> next(int count) {
        index += count;
        return words.subList(index - count, index);
    }

    List<Bytes> rest() {
        return next(remaining());
    }

    void expectEnd() {
        if (hasNext()) {
            throw new CommandError(Errors.SYNTAX);
        }
    }

    long nextInteger() {
        return nextInteger(Errors.NOT_INTEGER);
    }

    long nextInteger(String error) {
        return next().integer().orElseThrow(() -> new CommandError(error));
    }

    /** Steps over the next word if it is the name of a constant, and gives that. */
    <E extends Enum<E>> @Nullable E accept(Class<E> keywords) {
        for (E keyword : keywords.getEnumConstants()) {
            if (accept(keyword.name())) {
                return keyword;
            }
        }
        return null;
    }

    /** Steps over the keyword if it comes next. */
    public boolean accept(String keyword) {
        return accept(keyword, 0);
    }

    /** Steps over the keyword if it comes next with enough words after it: without those it is an unknown word. */
    boolean accept(String keyword, int wordsAfter) {
        boolean found = remaining() > wordsAfter && peek().is(keyword);
        if (found) {
            index++;
        }
        return found;
    }
}
