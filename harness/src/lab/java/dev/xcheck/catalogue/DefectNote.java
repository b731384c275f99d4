package dev.xcheck.catalogue;

import static java.util.stream.Collectors.toMap;

import dev.xcheck.text.EnumNames;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the catalogue says of a defect beyond its case. Both texts are Markdown. */
record DefectNote(Harm harm, String right, String happens) {
    private static final Pattern NOTE = Pattern.compile("(\\S+): (\\S+)\nright: (.+)\nhappens: (.+)");

    /** The worst first. */
    enum Harm {
        CRASH("Crash or corruption"),
        UNLOADABLE("Data cannot be loaded"),
        LOST_DATA("Data is lost"),
        WRONG_KEYS("Wrong keys are checked"),
        DIVERGENCE("A copy diverges"),
        KEPT_DATA("Data is not removed"),
        WRONG_REPLY("Wrong reply"),
        UNTOLD("A client is not told"),
        WRONG_COMMAND("Invalid command is passed on"),
        WRONG_COUNTER("Wrong counter");

        private final String words;

        Harm(String words) {
            this.words = words;
        }

        String words() {
            return words;
        }
    }

    /** Reads paragraphs of three lines, by the ID of their case. One that begins with {@code #} is a comment. */
    static Map<String, DefectNote> parse(String text) {
        return Stream.of(text.strip().split("\n\n", -1))
                .filter(paragraph -> !paragraph.startsWith("#"))
                .map(DefectNote::match)
                .collect(toMap(
                        note -> note.group(1),
                        note -> new DefectNote(
                                EnumNames.parse(Harm.class, note.group(2)), note.group(3), note.group(4))));
    }

    private static Matcher match(String paragraph) {
        Matcher note = NOTE.matcher(paragraph);
        if (!note.matches()) {
            throw new IllegalArgumentException(
                    "a note is 'ID: HARM', 'right: TEXT' and 'happens: TEXT', not:\n" + paragraph);
        }
        return note;
    }
}
