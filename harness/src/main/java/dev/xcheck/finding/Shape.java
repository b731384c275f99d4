package dev.xcheck.finding;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Role;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.Syntax;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** A step without its names and numbers: {@code XTRIM ACKED MAXLEN ~}. */
public record Shape(String command, List<String> keywords) {
    private static final String ID_SYMBOLS = "($>*";

    public static Shape of(Step step) {
        if (!(step instanceof Step.Command command)) {
            String text = StepText.format(step);
            return new Shape(text.startsWith("!") ? text.split(" ", 2)[0] : text, List.of());
        }
        List<Bytes> words = command.words();
        List<Role> roles = Syntax.roles(words);
        Set<String> keywords = new TreeSet<>();
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i).keyword();
            if (roles.get(i) == Role.OPTION) {
                keywords.add(word);
            } else if (roles.get(i) == Role.ID) {
                ID_SYMBOLS.chars().filter(c -> word.indexOf(c) >= 0).forEach(c -> keywords.add(Character.toString(c)));
            }
        }
        return new Shape(command.name(), List.copyOf(keywords));
    }

    /** Reads a shape as {@link #toString} writes it, or throws {@link IllegalArgumentException}. */
    public static Shape parse(String text) {
        List<String> words = Arrays.asList(text.strip().split("\\s+", -1));
        for (int length = Math.min(2, words.size()); length > 0; length--) {
            String name = String.join(" ", words.subList(0, length));
            if (Syntax.commands().contains(name) || name.matches("![a-z]+|DEBUG RELOAD")) {
                return new Shape(name, List.copyOf(new TreeSet<>(words.subList(length, words.size()))));
            }
        }
        throw new IllegalArgumentException("'" + text.strip() + "' does not start with a command in upper case");
    }

    /** Whether the other is the same command with at least these keywords. */
    public boolean isWithin(Shape other) {
        return command.equals(other.command) && other.keywords.containsAll(keywords);
    }

    @Override
    public String toString() {
        List<String> words = new ArrayList<>(keywords);
        words.add(0, command);
        return String.join(" ", words);
    }
}
