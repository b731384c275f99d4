package dev.xcheck.planted;

import static org.junit.jupiter.api.Named.named;

import dev.xcheck.campaign.PlantedTarget.Defect;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.Step;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** Bugs that fire at random, so that a script which showed one is unlikely to show it again. */
final class RandomBugs {
    private RandomBugs() {}

    /** The rarer rate is still several times in a default gate. */
    static Stream<Named<Defect>> all() {
        return Stream.of(
                        atTwoRates("XADD gives another ID", 2_000, fires -> wrongReply("XADD", fires)),
                        atTwoRates("XACK miscounts", 200, fires -> wrongReply("XACK", fires)),
                        atTwoRates("XTRIM miscounts", 200, fires -> wrongReply("XTRIM", fires)),
                        atTwoRates("XADD deletes its stream", 2_000, fires -> deletingTheKey("XADD", fires)),
                        atTwoRates("XDEL deletes its stream", 200, fires -> deletingTheKey("XDEL", fires)),
                        atTwoRates("XREADGROUP crashes", 500, fires -> crashing("XREADGROUP", fires)))
                .flatMap(Function.identity());
    }

    private static Stream<Named<Defect>> atTwoRates(String name, int rarer, Function<BooleanSupplier, Defect> bug) {
        return Stream.of(rarer / 10, rarer).map(oneIn -> {
            Random random = new Random(name.hashCode());
            return named(name + " one time in " + oneIn, bug.apply(() -> random.nextInt(oneIn) == 0));
        });
    }

    private static Defect wrongReply(String name, BooleanSupplier fires) {
        return new Defect() {
            @Override
            public Reply misreport(Step.Command command, Reply right) {
                return command.name().equals(name) && fires.getAsBoolean() ? ReplyBugs.changed(right) : right;
            }
        };
    }

    private static Defect deletingTheKey(String name, BooleanSupplier fires) {
        return new Defect() {
            @Override
            public Step.Command mishear(Step.Command command) {
                return command.name().equals(name) && command.words().size() > 1 && fires.getAsBoolean()
                        ? command.withWords(
                                List.of(Bytes.of("DEL"), command.words().get(1)))
                        : command;
            }
        };
    }

    private static Defect crashing(String name, BooleanSupplier fires) {
        return new Defect() {
            @Override
            public Optional<String> crash(Step.Command command, Reply right) {
                return command.name().equals(name) && fires.getAsBoolean()
                        ? Optional.of("assertion failed: planted")
                        : Optional.empty();
            }
        };
    }
}
