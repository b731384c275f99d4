package dev.xcheck.model.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.xcheck.model.reply.Bytes;
import java.math.BigInteger;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamIdTest {
    private static Optional<StreamId> parse(String text) {
        return StreamId.parse(Bytes.of(text), 7);
    }

    @ParameterizedTest
    @CsvSource({
        "1-2, 1-2",
        "1, 1-7",
        "001-+02, 1-2",
        "' 1- 2', 1-2",
        "1--0, 1-0",
        "1--01, 1-18446744073709551615",
        "1- -1, 1-18446744073709551615",
        "1--18446744073709551615, 1-1",
        "18446744073709551615, 18446744073709551615-7"
    })
    void laxSpellings(String text, String id) {
        assertThat(parse(text).map(StreamId::toString)).hasValue(id);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", "+", "1-", "-1", "1 ", "1--1", "1-2-3", "1-*", "++1", "18446744073709551616"})
    void refusedSpellings(String text) {
        assertThat(parse(text)).isEmpty();
    }

    @Test
    void theTextEndsAtANulButAllOfItCountsAsLength() {
        assertThat(parse("1-2\0" + "x".repeat(123))).hasValue(new StreamId(1, 2));
        assertThat(parse("1-2\0" + "x".repeat(124))).isEmpty();
    }

    @Property(seed = "1")
    void textRoundTrips(@ForAll long ms, @ForAll long seq) {
        StreamId id = new StreamId(ms, seq);

        assertThat(parse(id.toString())).hasValue(id);
    }

    @Property(seed = "1")
    void nextAndPreviousAreNeighbours(@ForAll long ms, @ForAll long seq) {
        StreamId id = new StreamId(ms, seq);

        assertThat(id.next().isEmpty()).isEqualTo(id.equals(StreamId.MAX));
        id.next().ifPresent(next -> {
            assertThat(next).isGreaterThan(id);
            assertThat(next.previous()).hasValue(id);
        });
    }

    @Property(seed = "1")
    void numbersFitExactlySixtyFourBits(@ForAll long low, @ForAll byte high) {
        BigInteger number = BigInteger.valueOf(high % 3).shiftLeft(63).add(BigInteger.valueOf(low));

        assertThat(parse(number + "-0").isPresent()).isEqualTo(number.signum() >= 0 && number.bitLength() <= 64);
        assertThat(Bytes.of(number.toString()).integer().isPresent()).isEqualTo(number.bitLength() < 64);
    }
}
