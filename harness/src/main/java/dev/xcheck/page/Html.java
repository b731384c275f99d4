package dev.xcheck.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.xcheck.script.Quoting;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collections;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Fills Mustache templates from records. Every value is escaped; a {@code long} gets commas; null, zero and the empty
 * string are false. Resources are named from {@code dev/xcheck}, as in {@code report/run.html}.
 */
public final class Html {
    private static final Mustache.Compiler ENGINE = Mustache.compiler()
            .withCollector(new EmptyStringIsFalse())
            .zeroIsFalse(true)
            .withFormatter(Html::format)
            .withLoader(name -> new StringReader(load(name)));
    private static final Map<String, Template> TEMPLATES = new ConcurrentHashMap<>();

    private Html() {}

    public static String fragment(String template, Object view) {
        return TEMPLATES
                .computeIfAbsent(template, name -> ENGINE.compile(load(name)))
                .execute(view);
    }

    /** A whole page with its style sheets and scripts inside it. Its policy lets it load nothing, and run nothing else. */
    public static String page(String title, String template, Object view, String... stylesAndScripts) {
        String script = concatenate(".js", stylesAndScripts);
        return fragment(
                "page/frame.html",
                Map.of(
                        "title", title,
                        "style", new Trusted(load("page/base.css") + concatenate(".css", stylesAndScripts)),
                        "script", new Trusted(script),
                        "scriptHash", sha256(script),
                        "body", new Trusted(fragment(template, view))));
    }

    /** The engine's own option for this would format each section's whole value, only to see if it is empty. */
    private static final class EmptyStringIsFalse extends DefaultCollector {
        @Override
        public Iterator<?> toIterator(Object value) {
            return "".equals(value) ? Collections.emptyIterator() : super.toIterator(value);
        }
    }

    /** Markup that is ours, or has been through the engine already. */
    private record Trusted(String text) {}

    private static CharSequence format(Object value) {
        if (value instanceof Trusted trusted) {
            return trusted.text();
        }
        return value instanceof Long number
                ? String.format(Locale.ROOT, "%,d", number)
                : Quoting.printable(value.toString());
    }

    private static String concatenate(String extension, String... names) {
        return Stream.of(names)
                .filter(name -> name.endsWith(extension))
                .map(Html::load)
                .collect(joining());
    }

    private static String sha256(String text) {
        try {
            return Base64.getEncoder()
                    .encodeToString(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A resource's text. Its line ends are those that a browser hashes, however it was checked out. */
    public static String load(String name) {
        try (InputStream in = requireNonNull(Html.class.getResourceAsStream("/dev/xcheck/" + name), name)) {
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
