package dev.xcheck.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LazyExpiryTest {
    @Test
    void leavesTheStateUnreadOnlyUntilTheCommandThatMeetsTheKey() {
        LazyExpiry lazy = LazyExpiry.in(Script.of("XADD s 1-0 f v", "PEXPIRE s 1", "!wait 2", "XLEN s", "XLEN s"));

        assertThat(IntStream.range(0, 5).filter(lazy::goesOnAfter)).containsExactly(1, 2);
        assertThat(IntStream.range(0, 5).filter(lazy::endsAt)).containsExactly(3);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "PEXPIRE s 2; !wait 2; XLEN s",
                "PEXPIRE s 1 GT; !wait 2; XLEN s",
                "PEXPIRE s 1; !wait 200; XLEN s",
                "PEXPIRE s 1; !wait 2; XLEN t",
                "PEXPIRE s 1; !wait 2; FLUSHALL",
                "MULTI; PEXPIRE s 1; !wait 2; XLEN s",
                "@1 XREADGROUP GROUP g c BLOCK 0 STREAMS s >; PEXPIRE s 1; !wait 2; XLEN s"
            })
    void readsTheStateWhereTheKeyMayLiveOnOrSomethingElseMustNoticeItsEnd(String steps) {
        assertThat(LazyExpiry.in(Script.of(steps.split("; "))).starts()).isEmpty();
    }
}
