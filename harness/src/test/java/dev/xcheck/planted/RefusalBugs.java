package dev.xcheck.planted;

import static org.junit.jupiter.api.Named.named;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpecs;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Each command refused: as unknown, and with an error that tells of no limit. */
final class RefusalBugs {
    /** The model-backed target has no blocked readers and one database, so it is never sent the commands for those. */
    static final List<String> COMMANDS = CommandSpecs.names().stream()
            .filter(name -> !name.equals("CLIENT UNBLOCK")
                    && !CommandSpecs.of(name).is(CommandFlag.OF_DATABASES)
                    && !CommandSpecs.of(name).is(CommandFlag.STORES))
            .toList();

    private RefusalBugs() {}

    static Stream<Named<Defect>> all() {
        return COMMANDS.stream()
                .flatMap(name -> Stream.of(
                        named(
                                name + " is unknown",
                                refusing(name, "ERR unknown command '" + name + "', with args beginning with: ")),
                        named(name + " is refused", refusing(name, "ERR planted refusal"))));
    }

    private static Defect refusing(String name, String error) {
        return new Defect() {
            /** A command that the model refuses changes nothing, and aborts a transaction as a real refusal does. */
            @Override
            public Step.Command mishear(Step.Command command) {
                return command.name().equals(name) ? command.withWords(Bytes.list("NO-SUCH-COMMAND")) : command;
            }

            @Override
            public Reply misreport(Step.Command command, Reply right) {
                return command.name().equals(name) ? new Reply.Failure(Bytes.of(error)) : right;
            }
        };
    }
}
