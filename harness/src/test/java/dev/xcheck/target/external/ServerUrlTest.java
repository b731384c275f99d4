package dev.xcheck.target.external;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.script.BadInputException;
import dev.xcheck.target.resolve.TargetParser;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            redis://host                     |     | false [] host:6379 0
            REDISS://my_host:7000/           |     | true [] my_host:7000 0
            redis://[::1]:7000/12            |     | false [] ::1:7000 12
            redis://pw@host                  |     | false [pw] host:6379 0
            redis://:p%40w+%25@host          | env | false [p@w+%] host:6379 0
            redis://ann:a@b/c#d?e:f g@host/1 |     | false [ann, a@b/c#d?e:f g] host:6379 1
            redis://ann:@host                |     | false [ann, ] host:6379 0
            redis://ann@host                 | env | false [ann, env] host:6379 0
            redis://host                     | env | false [env] host:6379 0
            """)
    void reads(String text, String fromEnvironment, String parts) {
        ServerUrl url = ServerUrl.parse(text, Optional.ofNullable(fromEnvironment));
        assertThat(url.tls() + " " + url.credentials() + " " + url + " " + url.database())
                .isEqualTo(parts);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://ann:hunter2",
                "redis://:hunter2@",
                "redis://:hunter2%@host",
                "redis://:hunter2@host:70000",
                "redis://:hunter2@host/x",
                "redis://host?password=hunter2",
                "reddis://:hunter2@host",
                "valkey://host?password=hunter2",
                "ann:hunter2@host"
            })
    void refusesWithoutQuotingThePassword(String text) {
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(() ->
                        TargetParser.resolve(Optional.of(text), List.of(), ExternalServerOptions.CAREFUL, line -> {}))
                .withMessageStartingWith("--target")
                .withMessageNotContaining("hunter2")
                .withNoCause();
    }

    @ParameterizedTest
    @CsvSource({
        "redis://:pw@host/1, redis://host:6379, true",
        "redis://host, redis://host:6380, false",
        "exec:x, exec:x, false"
    })
    void tellsWhetherTwoTargetsHaveOneAddress(String target, String other, boolean same) {
        assertThat(ServerUrl.haveOneAddress(target, other)).isEqualTo(same);
    }
}
