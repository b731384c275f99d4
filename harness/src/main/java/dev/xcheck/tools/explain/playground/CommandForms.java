package dev.xcheck.tools.explain.playground;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.xcheck.io.Resources;
import dev.xcheck.script.syntax.Clause;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the forms. {@link CommandSpec} gives their commands, options and order, and {@code help.txt} their words. */
final class CommandForms {
    private static final Map<String, Help> HELP = Resources.text("tools/explain/playground/help.txt")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("#"))
            .map(Help::parse)
            .collect(toMap(Help::name, help -> help));

    private static final List<String> OTHER_STEPS =
            List.of("!wait", "!repeat", "DEBUG RELOAD", "!restart", "!kill", "!failover", "!restore", "!replica");

    private record Help(String name, List<String> arguments, String text) {
        static Help parse(String line) {
            String[] columns = line.split("\\s*\\|\\s*", -1);
            return new Help(
                    columns[0], columns[1].isEmpty() ? List.of() : List.of(columns[1].split(", ", -1)), columns[2]);
        }
    }

    private CommandForms() {}

    static List<CommandForm> all(Examples examples) {
        return Stream.concat(CommandSpecs.names().stream(), OTHER_STEPS.stream())
                .map(name -> form(name, examples))
                .toList();
    }

    /** The answer to {@code help} at the prompt: the syntax of the commands that start with this word or these. */
    static List<String> help(String topic) {
        List<CommandForm> forms = all(Examples.NONE);
        String start = topic.toUpperCase(Locale.ROOT) + " ";
        List<String> found = forms.stream()
                .filter(form -> (form.name().toUpperCase(Locale.ROOT) + " ").startsWith(start))
                .flatMap(form -> Stream.of(form.usage(), form.summary()))
                .toList();
        return found.isEmpty()
                ? List.of(
                        "Choose a command under \"Build a command\", or type help and its name:",
                        forms.stream().map(CommandForm::name).collect(joining(", ")))
                : found;
    }

    private static CommandForm form(String name, Examples examples) {
        Help help = lookUp(name);
        List<Clause> clauses = OTHER_STEPS.contains(name)
                ? List.of(Clause.ofArguments(
                        true, Collections.nCopies(help.arguments().size(), Role.VALUE)))
                : CommandSpecs.of(name).clauses();
        Iterator<String> positional = help.arguments().iterator();
        List<CommandForm.Part> parts = new ArrayList<>();
        for (Clause clause : clauses) {
            List<CommandForm.Option> options = clause.alternatives().stream()
                    .map(alternative -> option(name, alternative, positional, examples))
                    .toList();
            parts.add(new CommandForm.Part(name + " " + parts.size(), clause.required(), options));
        }
        return new CommandForm(name, help.text(), parts);
    }

    private static CommandForm.Option option(
            String command, Clause.Alternative alternative, Iterator<String> positional, Examples examples) {
        String keyword = alternative.keyword();
        Help help = keyword.isEmpty()
                ? new Help("", List.of(), "")
                : Optional.ofNullable(HELP.get(command + "/" + keyword)).orElseGet(() -> lookUp("/" + keyword));
        Iterator<String> arguments =
                keyword.isEmpty() ? positional : help.arguments().iterator();
        return new CommandForm.Option(
                keyword,
                help.text(),
                alternative.needs().stream().map(CommandForm.Option::labelOf).collect(joining(",")),
                alternative.arguments().stream()
                        .map(role -> field(arguments.next(), role, examples))
                        .toList());
    }

    private static CommandForm.Field field(String argument, Role role, Examples examples) {
        String[] sides = argument.split("=", 2);
        return new CommandForm.Field(sides[0], examples.fill(sides.length == 2 ? sides[1] : "$" + argument), role);
    }

    private static Help lookUp(String name) {
        return requireNonNull(HELP.get(name), () -> "help.txt lacks " + name);
    }
}
