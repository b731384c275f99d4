package dev.xcheck.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplyPathTest {
    @Provide
    Arbitrary<String> names() {
        return Arbitraries.oneOf(
                Arbitraries.strings().withCharRange('\0', (char) 255).ofMaxLength(20),
                Arbitraries.strings().withChars("a0.\"\\- ").ofMaxLength(4),
                Arbitraries.just("reply"));
    }

    @Property
    void anyNamesAreReadBackAndFound(@ForAll("names") String outer, @ForAll("names") String inner) {
        ReplyPath path = ReplyPath.WHOLE.then(outer).then(0).then(inner);
        Reply value = new Reply.Int(1);

        assertThat(path.toString()).matches("[ -~]+");
        assertThat(ReplyPath.parse(path.toString())).isEqualTo(path);
        assertThat(path.in(map(outer, new Reply.Array(List.of(map(inner, value))))))
                .contains(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a b", "\"a", "\"a\"b", "a\"b\"", "groups[0]"})
    void refusesWhatIsNoPath(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> ReplyPath.parse(text));
    }

    private static Reply map(String name, Reply value) {
        return new Reply.Pairs(List.of(new Reply.Bulk(new Bytes(name)), value));
    }
}
