package dev.xcheck.script.syntax;

import dev.xcheck.model.reply.Bytes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Which word of a command is what: fixed arguments, then options in any order, then a tail.
 *
 * @param options each keyword with the roles of its arguments
 * @param tail the roles that follow the first word which is no option
 * @param repeated the roles that repeat after the tail; without a tail they may mix with options
 * @param times what each time is, by the keyword that it follows or by its index among the words
 */
public record CommandSyntax(
        String name,
        List<Role> head,
        Map<String, List<Role>> options,
        List<Role> tail,
        List<Role> repeated,
        Map<Object, TimeRole> times) {
    private static final List<String> TRIM_MODES = List.of("~", "=");

    /**
     * Reads {@code NAME head | OPTION argument, ... | tail | repeated}; empty parts at the end may be left out. An
     * argument is a {@link Role} or a {@link TimeRole}, in lower case.
     */
    static CommandSyntax parse(String row) {
        List<String> parts = List.of((row + "|||").split("\\|", -1));
        Map<String, List<Role>> options = new LinkedHashMap<>();
        Map<Object, TimeRole> times = new HashMap<>();
        for (String option : parts.get(1).split(",", -1)) {
            if (!option.isBlank()) {
                options.put(keywords(option), roles(option));
                words(option)
                        .forEach(word -> TimeRole.named(word).ifPresent(time -> times.put(keywords(option), time)));
            }
        }
        List<String> fixed = words(parts.get(0));
        fixed.forEach(word -> TimeRole.named(word).ifPresent(time -> times.put(fixed.indexOf(word), time)));
        return new CommandSyntax(
                keywords(parts.get(0)), roles(parts.get(0)), options, roles(parts.get(2)), roles(parts.get(3)), times);
    }

    private static String keywords(String part) {
        return part.replaceAll("[a-z_]+", "").strip();
    }

    private static List<String> words(String part) {
        return List.of(part.strip().split(" ", -1));
    }

    private static List<Role> roles(String part) {
        return words(part).stream()
                .filter(word -> word.matches("[a-z_]+"))
                .map(word ->
                        TimeRole.named(word).isPresent() ? Role.NUMBER : Role.valueOf(word.toUpperCase(Locale.ROOT)))
                .toList();
    }

    /** The role of each word, as a server would take it, also in a command that it would refuse. */
    public List<Role> rolesOf(List<Bytes> words) {
        List<Role> roles = new ArrayList<>(words.size() + 2);
        roles.add(Role.NAME);
        if (name.contains(" ")) {
            roles.add(Role.NAME);
        }
        roles.addAll(head);
        while (roles.size() < words.size()) {
            if (addOption(words, roles)) {
                continue;
            }
            if (tail.isEmpty()) {
                roles.addAll(repeated.isEmpty() ? List.of(Role.STRAY) : repeated);
            } else {
                addTail(words.size(), roles);
            }
        }
        return roles.subList(0, words.size());
    }

    /** Whether words with these roles lack a fixed argument, or a part of a required tail. */
    public boolean isShort(List<Role> roles) {
        int nameWords = name.contains(" ") ? 2 : 1;
        return roles.size() < nameWords + head.size()
                || (!tail.isEmpty()
                        && !repeated.isEmpty()
                        && roles.get(roles.size() - 1) != repeated.get(repeated.size() - 1));
    }

    private boolean addOption(List<Bytes> words, List<Role> roles) {
        String keyword = options.isEmpty() ? "" : words.get(roles.size()).keyword();
        List<Role> arguments = options.get(keyword);
        int following = words.size() - roles.size() - 1;
        if (arguments == null || following < arguments.size()) {
            return false;
        }
        roles.add(Role.OPTION);
        switch (keyword) {
            case "MAXLEN", "MINID" -> {
                if (following > 1 && TRIM_MODES.contains(words.get(roles.size()).keyword())) {
                    roles.add(Role.OPTION);
                }
                roles.addAll(arguments);
            }
            case "IDS" -> {
                long count = words.get(roles.size()).integer().orElse(0);
                roles.addAll(arguments);
                roles.addAll(Collections.nCopies((int) Math.max(0, Math.min(count, following - 1)), Role.ID));
            }
            case "STREAMS" -> {
                for (int i = 0; i < following; i++) {
                    roles.add(2 * i < following ? Role.KEY : Role.ID);
                }
            }
            default -> roles.addAll(arguments);
        }
        return true;
    }

    private void addTail(int length, List<Role> roles) {
        roles.addAll(tail);
        while (roles.size() < length) {
            roles.addAll(repeated.isEmpty() ? List.of(Role.STRAY) : repeated);
        }
    }
}
