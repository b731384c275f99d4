package dev.xcheck.tools.explain.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;

/** The fields of a posted form, or of an address. */
record FormFields(Map<String, String> fields) {
    /** Throws {@link IllegalArgumentException} if a percent sign starts no escape. */
    static FormFields parse(String encoded) {
        Map<String, String> fields = new HashMap<>();
        for (String pair : encoded.split("&", -1)) {
            String[] sides = pair.split("=", 2);
            fields.put(URLDecoder.decode(sides[0], UTF_8), sides.length == 2 ? URLDecoder.decode(sides[1], UTF_8) : "");
        }
        return new FormFields(fields);
    }

    /** Empty if there is no such field. */
    String get(String name) {
        return fields.getOrDefault(name, "");
    }
}
