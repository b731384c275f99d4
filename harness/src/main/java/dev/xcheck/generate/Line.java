package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** A command being put together: its head, then options in any order, then a tail. */
final class Line {
    private final Scene scene;
    private final Dice dice;
    private final List<Bytes> head;
    private final List<List<Bytes>> options = new ArrayList<>();
    private List<Bytes> tail = List.of();

    Line(Scene scene, Object... head) {
        this.scene = scene;
        this.dice = scene.dice();
        this.head = words(head);
    }

    Line option(Object... parts) {
        options.add(words(parts));
        return this;
    }

    Line flag(boolean wanted, String keyword) {
        return option(wanted, keyword, List::of);
    }

    /** Adds the option if it is wanted, and now and then a second time with another value. */
    Line option(boolean wanted, String keyword, Supplier<Object> value) {
        if (wanted) {
            option(keyword, value.get());
            if (dice.shows(Trait.REPEATED_OPTION)) {
                option(keyword, value.get());
            }
        }
        return this;
    }

    Line policy() {
        return option(scene.cast().policies().draw(dice));
    }

    Line tail(Object... parts) {
        tail = words(parts);
        return this;
    }

    void send() {
        if (dice.shows(Trait.SHUFFLED_OPTIONS)) {
            dice.shuffle(options);
        }
        List<Bytes> words = new ArrayList<>(head);
        options.forEach(words::addAll);
        words.addAll(tail);
        Spelling.vary(dice, words);
        scene.send(dice.shows(Trait.MANGLED) ? Mangling.mangle(scene, words) : words);
    }

    static List<Bytes> words(Object... parts) {
        List<Bytes> words = new ArrayList<>();
        addAll(Arrays.asList(parts), words);
        return words;
    }

    /** A list stands for its items, and anything else for its text. */
    private static void addAll(List<?> parts, List<Bytes> words) {
        for (Object part : parts) {
            if (part instanceof List<?> items) {
                addAll(items, words);
            } else {
                words.add(part instanceof Bytes word ? word : new Bytes(part.toString()));
            }
        }
    }
}
