package dev.xcheck.tools.explain.playground;

import static java.util.stream.Collectors.joining;

import dev.xcheck.script.syntax.Role;
import java.util.List;
import java.util.stream.Stream;

/** The form that builds one command or other step, for {@code forms.html}. */
record CommandForm(String name, String summary, List<Part> parts) {
    /** @param group the name of its radio buttons */
    record Part(String group, boolean required, List<Option> options) {
        boolean isChoice() {
            return options.size() > 1;
        }

        /** Whether the user has nothing to choose in it. */
        boolean isFixed() {
            return required && !isChoice();
        }

        String usage() {
            String words = options.stream().map(Option::usage).collect(joining(" | "));
            return !required ? "[" + words + "]" : isChoice() ? "<" + words + ">" : words;
        }
    }

    /**
     * A keyword, which may be empty, and its arguments.
     *
     * @param needs the labels of the options of which it needs one beside it, between commas
     */
    record Option(String keyword, String help, String needs, List<Field> fields) {
        static String labelOf(String keyword) {
            return keyword.isEmpty() ? "range" : keyword;
        }

        String label() {
            return labelOf(keyword);
        }

        /** Whether the number of its arguments comes before them. */
        boolean counted() {
            return keyword.equals("IDS");
        }

        String usage() {
            return Stream.concat(
                            Stream.of(counted() ? keyword + " count" : keyword),
                            fields.stream().map(Field::label))
                    .collect(joining(" "))
                    .strip();
        }
    }

    /** @param role names the list of values that the field offers */
    record Field(String label, String example, Role role) {
        boolean takesSeveralWords() {
            return label.endsWith("...");
        }
    }

    String usage() {
        return Stream.concat(Stream.of(name), parts.stream().map(Part::usage)).collect(joining(" "));
    }
}
