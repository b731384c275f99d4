package dev.xcheck.tools.paste;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.xcheck.model.call.Lua;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SingleCallScriptTest {
    @Test
    void fillsInKeysAndArguments() {
        assertThat(read("return redis.call('XADD', KEYS[1], '*', \"a,b\", ARGV[1])"))
                .contains(Step.Command.of("XADD", "s", "*", "a,b", "v")
                        .inside(Lua.EVAL)
                        .sent());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "return redis.call('XLEN', KEYS[1] .. 'x')",
                "return redis.call('XLEN', KEYS[2])",
                "redis.call('DEL', 's') return redis.call('XLEN', 's')",
                "return redis.call('DEL', 's') + redis.call('XLEN', 's')",
                "return redis.call('XLEN', 'a\\n')",
                "return redis.call()"
            })
    void takesNoScriptThatDoesMore(String script) {
        assertThat(read(script)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EVAL 'while true do end' 0 XLEN s",
                "EVAL 'return redis.pcall(unpack(ARGV))' 0 SHUTDOWN",
                "EVAL 'return redis.pcall(unpack(ARGV))' 0 CONFIG SET dir /"
            })
    void noOtherLuaIsAStep(String line) {
        assertThatThrownBy(() -> StepText.parse(line)).hasMessageContaining("runs only its own scripts");
    }

    private static Optional<List<Bytes>> read(String script) {
        return SingleCallScript.asStep(Bytes.list("EVAL", script, 1, "s", "v"));
    }
}
