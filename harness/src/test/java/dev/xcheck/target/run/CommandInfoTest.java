package dev.xcheck.target.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import dev.xcheck.script.syntax.CommandFlag;
import dev.xcheck.script.syntax.CommandSpec;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.script.syntax.Role;
import dev.xcheck.target.OwnersServer;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the command table to what a server that has every command in it says of them. */
class CommandInfoTest {

    @Test
    void arityFlagsAndFirstKeyAreTheServers() {
        try (OwnersServer server = new OwnersServer("redis-8.8.0", List.of())) {
            for (String name : CommandSpecs.names()) {
                CommandSpec spec = CommandSpecs.of(name);
                List<Reply> info = server.call("COMMAND INFO " + name.replace(' ', '|'))
                        .items()
                        .get(0)
                        .items();
                List<String> flags =
                        info.get(2).items().stream().map(Reply::toString).toList();
                List<Role> roles = Step.Command.of(List.of(name.split(" ", -1)), "k", "k", "k")
                        .roles();

                assertThat(Reply.Int.of(spec.arity())).as(name).isEqualTo(info.get(1));
                assertThat(Reply.Int.of(Math.max(0, roles.indexOf(Role.KEY))))
                        .as(name)
                        .isEqualTo(info.get(3));
                assertThat(spec.is(CommandFlag.READ_ONLY))
                        .as(name)
                        .isEqualTo(flags.contains("readonly") || name.endsWith(" HELP"));
                assertThat(spec.options().contains("BLOCK")).as(name).isEqualTo(flags.contains("blocking"));
                assertThat(!spec.is(CommandFlag.MAKES_KEY) || flags.contains("write"))
                        .as(name)
                        .isTrue();
            }
        }
    }
}
