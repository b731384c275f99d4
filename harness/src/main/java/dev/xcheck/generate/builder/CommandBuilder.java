package dev.xcheck.generate.builder;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A command being put together: its head, then options in any order, then a tail. */
public final class CommandBuilder {
    private final ScriptBuilder builder;
    private final Rng rng;
    private final List<Bytes> head;
    private final List<List<Bytes>> options = new ArrayList<>();
    private List<Bytes> tail = List.of();

    CommandBuilder(ScriptBuilder builder, Object... head) {
        this.builder = builder;
        this.rng = builder.rng();
        this.head = Bytes.list(head);
    }

    public CommandBuilder option(Object... parts) {
        options.add(Bytes.list(parts));
        return this;
    }

    public CommandBuilder flag(boolean wanted, String keyword) {
        return option(wanted, keyword, List::of);
    }

    /** Adds the option if it is wanted, and now and then a second time with another value. */
    public CommandBuilder option(boolean wanted, String keyword, Supplier<Object> value) {
        if (wanted) {
            option(keyword, value.get());
            if (rng.shows(SwarmFeature.REPEATED_OPTION)) {
                option(keyword, value.get());
            }
        }
        return this;
    }

    /** Adds one of the script's policies, if the server takes it for this command. */
    public CommandBuilder policy() {
        List<String> policy = builder.names().policies().draw(rng);
        return policy.stream()
                        .allMatch(word ->
                                builder.plan().profile().knows(head.get(0).keyword() + " " + word))
                ? option(policy)
                : this;
    }

    public CommandBuilder tail(Object... parts) {
        tail = Bytes.list(parts);
        return this;
    }

    public void send() {
        if (rng.shows(SwarmFeature.SHUFFLED_OPTIONS)) {
            rng.shuffle(options);
        }
        List<Bytes> words = new ArrayList<>(head);
        options.forEach(words::addAll);
        words.addAll(tail);
        SpellingVariants.vary(rng, words);
        builder.send(rng.shows(SwarmFeature.MUTATED) ? CommandMutator.mutate(builder, words) : words);
    }
}
