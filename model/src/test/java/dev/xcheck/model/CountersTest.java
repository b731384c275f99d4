package dev.xcheck.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CountersTest {
    /** Five entries and a group at the start; then the steps, where {@code read n} delivers n entries. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # steps                                         | entries-read | lag
            XLEN s                                          | $nil         | 5
            XGROUP SETID s g $                              | $nil         | 0
            XGROUP SETID s g 1                              | $nil         | 4
            XGROUP SETID s g 3                              | $nil         | $nil
            XGROUP SETID s g 3 ENTRIESREAD 3                | 3            | 2
            XGROUP SETID s g 3 ENTRIESREAD 9                | 5            | 0
            read 2                                          | 2            | 3
            read 2; XDEL s 1                                | 2            | 3
            read 2; XDEL s 2                                | 2            | $nil
            read 2; XDEL s 2; read 1                        | $nil         | $nil
            read 2; XDEL s 2; read 3                        | 5            | 0
            read 1; XTRIM s MAXLEN 2                        | 1            | 2
            read 1; XTRIM s MAXLEN 2; read 1                | 4            | 1
            read 1; XTRIM s MAXLEN 0                        | 1            | 0
            read 5; XDEL s 1; XSETID s 5 ENTRIESADDED 4     | 4            | 0
            """)
    void entriesReadAndLag(String steps, String entriesRead, String lag) {
        Session session = Session.withEntries(5, 100)
                .run("XGROUP CREATE s g 0")
                .run(steps.replaceAll("read (\\d)", "XREADGROUP GROUP g c COUNT $1 STREAMS s >"));

        assertThat(session.field("XINFO GROUPS s", "entries-read")).isEqualTo(entriesRead);
        assertThat(session.field("XINFO GROUPS s", "lag")).isEqualTo(lag);
    }
}
