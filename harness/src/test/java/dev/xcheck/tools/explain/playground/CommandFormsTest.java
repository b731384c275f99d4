package dev.xcheck.tools.explain.playground;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Repeats;
import dev.xcheck.script.Simulation;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.tools.explain.Explanation;
import dev.xcheck.tools.explain.Explanations;
import dev.xcheck.tools.explain.playground.CommandForm.Option;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CommandFormsTest {
    private static final Explanation QUEUE = Explanation.of(Explanations.of("""
            XADD s 1-0 f v
            XADD s 2-0 f v
            XGROUP CREATE s first 0
            XGROUP CREATE s second 0
            XREADGROUP GROUP first c STREAMS s >
            """));

    static Stream<Named<CommandForm>> forms() {
        return CommandForms.all(Examples.after(QUEUE)).stream().map(form -> Named.of(form.name(), form));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void offersEveryOptionOfItsCommand(CommandForm form) {
        CommandSpec spec = CommandSpecs.of(form.name());
        List<String> offered = options(form).map(Option::keyword).toList();
        assertThat(spec.options())
                .allMatch(option ->
                        offered.contains(option) != spec.refusedOptions().contains(option));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void theModelTakesEachOptionWithItsExample(CommandForm form) {
        options(form).forEach(option -> {
            String line = line(form, option);
            List<Step> steps = new ArrayList<>(QUEUE.script().steps());
            steps.addAll(Repeats.unrolled(List.of(StepText.parse(line))));
            Simulation played = Simulation.of(QUEUE.script().withSteps(steps), Profile.intended());
            assertThat(played.reply(steps.size() - 1).toString()).as(line).doesNotContain("(error)");
        });
    }

    @Test
    void examplesAreAboutTheGroupThatWasNamedLastAndOfferTheOthers() {
        Examples examples = Examples.after(QUEUE);
        assertThat(examples.values()).containsEntry("group", "first").containsEntry("pending", "1-0");
        assertThat(examples.names()).contains(new Examples.Names(Role.GROUP, List.of("first", "second")));
    }

    private static Stream<Option> options(CommandForm form) {
        return form.parts().stream().flatMap(part -> part.options().stream());
    }

    /** What the page builds once the option is chosen. */
    private static String line(CommandForm form, Option chosen) {
        String needed = chosen.needs().split(",", -1)[0];
        String line = form.parts().stream()
                .flatMap(part -> part.options().stream()
                        .filter(option ->
                                option.equals(chosen) || option.label().equals(needed))
                        .findFirst()
                        .or(() -> Optional.of(part.options().get(0)).filter(first -> part.required()))
                        .stream())
                .map(option -> option.fields().stream()
                        .map(CommandForm.Field::example)
                        .collect(joining(" ", option.keyword() + (option.counted() ? " 1 " : " "), "")))
                .collect(joining(" ", form.name() + " ", ""));
        return line.matches("XADD .*IDMP.*") ? line.replace("3-0", "*") : line;
    }
}
