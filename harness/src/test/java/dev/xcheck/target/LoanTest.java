package dev.xcheck.target;

import static dev.xcheck.target.Traces.replies;
import static dev.xcheck.target.Traces.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Ability;
import dev.xcheck.script.BadInputException;
import dev.xcheck.script.Settings;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import redis.clients.jedis.HostAndPort;

class LoanTest {
    private Session owner;
    private Target target;

    @BeforeEach
    void startTheOwnersServer() {
        owner = Session.start(TestServers.any().launcher(), ServerTarget.TIMEOUT, Pace.PIPELINED);
        HostAndPort address = owner.server().address();
        target = Targets.running(address.getHost(), address.getPort());
    }

    @AfterEach
    void stopIt() {
        owner.close();
    }

    @Test
    void givesTheServerBackEmptyAndWithItsParameters() {
        owner.control().call("CONFIG", "SET", Settings.NODE_ENTRIES, "7");
        Map<String, String> before = owner.parameters().read();
        try (Runner runner = target.open()) {
            assertThat(runner.server().missing())
                    .containsKeys(Ability.RESTART, Ability.AOF, Ability.REPLICA)
                    .doesNotContainKeys(Ability.CONFIG, Ability.BLOCKING);
            assertThat(replies(runner.run(script("CONFIG SET stream-node-max-bytes 500", "XADD s 1-0 f v"))))
                    .containsExactly("OK", "1-0");
        }
        assertThat(owner.parameters().read()).isEqualTo(before);
        assertThat(owner.control().call("DBSIZE")).isEqualTo(new Reply.Int(0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "5"})
    void refusesAServerThatHoldsKeysInAnyDatabase(String database) {
        owner.control().call("SELECT", database);
        owner.control().call("SET", "precious", "1");
        assertThatExceptionOfType(BadInputException.class)
                .isThrownBy(target::open)
                .withMessageContaining("holds keys");
        assertThat(owner.control().call("DBSIZE")).isEqualTo(new Reply.Int(1));
    }

    @Test
    void servesOneRunnerAtATime() {
        assertThat(target.maxRunners()).isOne();
        try (Runner first = target.open()) {
            assertThatExceptionOfType(NoServerException.class).isThrownBy(target::open);
            assertThat(first.run(script("XLEN s")).fault()).isEmpty();
        }
        target.open().close();
    }

    @Test
    void reportsItsDeathAndThenHasNoServer() {
        try (Runner runner = target.open()) {
            assertThat(runner.run(script("raw DEBUG SEGFAULT")).fault()).isPresent();
            assertThatExceptionOfType(NoServerException.class).isThrownBy(() -> runner.run(script("XLEN s")));
        }
    }
}
