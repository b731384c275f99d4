package dev.xcheck.text;

import static java.util.stream.Collectors.joining;

import dev.xcheck.model.reply.Quoting;
import java.util.Arrays;
import java.util.Locale;

/** The names by which users know the constants of an enum: lower case, with hyphens. */
public final class EnumNames {
    private EnumNames() {}

    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Finds a constant in any letter case, or throws {@link IllegalArgumentException} listing the choices. */
    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        E[] constants = type.getEnumConstants();
        return Arrays.stream(constants)
                .filter(constant -> of(constant).equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("'" + Quoting.escape(name) + "' is not one of "
                        + Arrays.stream(constants).map(EnumNames::of).collect(joining(", "))));
    }
}
