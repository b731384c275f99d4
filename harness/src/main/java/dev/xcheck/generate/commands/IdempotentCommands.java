package dev.xcheck.generate.commands;

import dev.xcheck.generate.builder.NumberArguments;
import dev.xcheck.generate.builder.Rng;
import dev.xcheck.generate.builder.ScriptBuilder;
import dev.xcheck.generate.builder.SwarmFeature;
import dev.xcheck.generate.builder.TimeArguments;
import dev.xcheck.generate.values.EntryFields;
import dev.xcheck.generate.values.ExistingIds;
import dev.xcheck.generate.values.NewIds;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.state.ProducersView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Idempotent producers: XADD with IDMP or IDMPAUTO, XCFGSET and XIDMPRECORD. */
public final class IdempotentCommands {
    private static final List<Long> DURATIONS = List.of(0L, 1L, 100L, 100L, 3_600L, 86_400L, 86_401L);
    private static final List<Long> SIZES = List.of(0L, 1L, 1L, 2L, 2L, 2L, 3L, 3L, 100L, 10_000L, 10_001L);
    /** Numbers of adds in a row: past the sizes at which a hash table may grow, and past the default limit. */
    private static final List<Integer> BURSTS = List.of(9, 17, 33, 102);

    private IdempotentCommands() {}

    static void prepare(ScriptBuilder builder) {
        if (!TimeArguments.isFuture(builder.stream().lastId())) {
            builder.command("XADD", builder.key(), NewIds.future(builder.rng()), EntryFields.entry(builder))
                    .send();
            if (builder.rng().percent(30)) {
                configure(builder);
            }
        }
    }

    public static void add(ScriptBuilder builder) {
        Rng rng = builder.rng();
        if (!builder.inTransaction() && rng.shows(SwarmFeature.LONG_LIST) && rng.percent(30)) {
            burst(builder);
        }
        boolean automatic = rng.percent(45);
        AddCommands.start(builder)
                .option(automatic, "IDMPAUTO", () -> producer(builder))
                .option(!automatic, "IDMP", () -> List.of(producer(builder), iid(builder)))
                .tail(
                        rng.shows(SwarmFeature.STALE_ID) ? NewIds.forAdd(builder) : "*",
                        automatic ? familiarEntry(builder) : EntryFields.entry(builder))
                .send();
    }

    public static void configure(ScriptBuilder builder) {
        Rng rng = builder.rng();
        ProducersView current = builder.stream().producers();
        builder.command("XCFGSET", builder.key())
                .option(rng.percent(45), "IDMP-DURATION", () -> setting(rng, current.duration(), DURATIONS))
                .option(rng.percent(80), "IDMP-MAXSIZE", () -> setting(rng, current.maxSize(), SIZES))
                .send();
    }

    public static void record(ScriptBuilder builder) {
        builder.command("XIDMPRECORD", builder.key(), producer(builder), iid(builder), ExistingIds.spelled(builder))
                .send();
    }

    private static void burst(ScriptBuilder builder) {
        Bytes producer = producer(builder);
        MultiExecCommands.inOne(builder, queued -> {
            for (int left = builder.rng().pick(BURSTS); left > 0; left--) {
                builder.send("XADD", builder.key(), "IDMP", producer, left, "*", "f", "v");
            }
        });
    }

    private static long setting(Rng rng, long current, List<Long> others) {
        return rng.percent(20) ? current : NumberArguments.orEdge(rng, rng.pick(others));
    }

    private static Bytes producer(ScriptBuilder builder) {
        return builder.rng().pick(builder.names().producers());
    }

    /** One of the script's few, or any that is remembered. */
    private static Bytes iid(ScriptBuilder builder) {
        return builder.rng()
                .any(builder.stream().producers().pairs())
                .map(ProducersView.Pair::iid)
                .filter(iid -> iid.size() == 1 && builder.rng().percent(30))
                .map(iid -> iid.get(0))
                .orElseGet(() -> builder.rng().pick(builder.names().iids()));
    }

    /** Mostly the fields of an earlier IDMPAUTO, as they were or changed in a way that a careless digest would miss. */
    private static List<Bytes> familiarEntry(ScriptBuilder builder) {
        Rng rng = builder.rng();
        List<Bytes> entry = new ArrayList<>(rng.any(builder.stream().producers().pairs())
                .map(ProducersView.Pair::iid)
                .filter(iid -> iid.size() > 1 && rng.percent(75))
                .orElseGet(() -> EntryFields.entry(builder)));
        switch (rng.below(10)) {
            case 0, 1 -> Collections.rotate(entry, 2);
            case 2 -> Collections.swap(entry, 0, 1);
            case 3 -> Collections.swap(entry, 1, entry.size() - 1);
            case 4 -> entry.addAll(List.copyOf(entry.subList(0, 2)));
            case 5 -> {
                entry.set(0, new Bytes(entry.get(0).chars() + entry.get(1).chars()));
                entry.set(1, Bytes.EMPTY);
            }
            default -> {}
        }
        return entry;
    }
}
