package dev.xcheck.script.syntax;

import static java.util.Objects.requireNonNull;

import dev.xcheck.model.reply.Bytes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that the harness knows of one command, apart from what it does.
 *
 * @param arity its number of words as COMMAND INFO gives it: negative for at least so many
 * @param requiredKeywords how many of its options it cannot do without
 * @param idSymbols what a person would rather write than an ID in it, best first
 * @param refusedOptions keywords that a server recognises in it only to refuse them
 */
public record CommandSpec(
        int arity,
        CommandSyntax syntax,
        Set<CommandFlag> flags,
        int requiredKeywords,
        List<Bytes> idSymbols,
        Set<String> refusedOptions) {
    /** For any name that the table lacks. All words after the name are stray. */
    static final CommandSpec UNKNOWN = row(-1, "");

    /** See {@link CommandSyntax#parse} for the notation. */
    static CommandSpec row(int arity, String syntax, CommandFlag... flags) {
        return new CommandSpec(arity, CommandSyntax.parse(syntax), Set.of(flags), 0, List.of(), Set.of());
    }

    CommandSpec requiring(int keywords) {
        return new CommandSpec(arity, syntax, flags, keywords, idSymbols, refusedOptions);
    }

    CommandSpec preferring(Object... symbols) {
        return new CommandSpec(arity, syntax, flags, requiredKeywords, Bytes.list(symbols), refusedOptions);
    }

    CommandSpec refusing(String... options) {
        return new CommandSpec(arity, syntax, flags, requiredKeywords, idSymbols, Set.of(options));
    }

    public boolean is(CommandFlag flag) {
        return flags.contains(flag);
    }

    /** The keywords of its options, in the table's order. */
    public List<String> options() {
        return List.copyOf(syntax.options().keySet());
    }

    /** Its parts after its name, as a person would write them. */
    public List<Clause> clauses() {
        return Clause.of(this);
    }

    /** How many words follow one of its {@link #options}. */
    public int arguments(String option) {
        return requireNonNull(syntax.options().get(option)).size();
    }

    /** Which time the word at this index is, if it is one. */
    public Optional<TimeRole> timeAt(List<Bytes> words, int index) {
        Map<Object, TimeRole> times = syntax.times();
        return index == 0 || times.isEmpty()
                ? Optional.empty()
                : Optional.ofNullable(
                        times.getOrDefault(index, times.get(words.get(index - 1).keyword())));
    }
}
