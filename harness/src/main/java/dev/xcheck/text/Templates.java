package dev.xcheck.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import dev.xcheck.io.Resources;
import dev.xcheck.model.reply.Quoting;
import java.io.StringReader;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Fills Mustache templates from records. Every value is escaped; a {@code long} gets commas; null, zero and the empty
 * string are false. Templates are named as {@link Resources} are.
 */
public final class Templates {
    private static final Mustache.Compiler ENGINE = Mustache.compiler()
            .withCollector(new EmptyStringIsFalse())
            .zeroIsFalse(true)
            .withFormatter(Templates::format)
            .withLoader(name -> new StringReader(Resources.text(name)));
    private static final Mustache.Compiler PLAIN = Mustache.compiler().escapeHTML(false);

    private static final Map<String, Template> TEMPLATES = new ConcurrentHashMap<>();

    private Templates() {}

    /** Fills a template that is not HTML, with values already quoted. A section is kept if it is one of the flags. */
    public static String plain(String template, Set<String> flags, Map<String, String> values) {
        Map<String, Object> view = new HashMap<>(values);
        flags.forEach(flag -> view.put(flag, true));
        return TEMPLATES
                .computeIfAbsent(template, name -> PLAIN.compile(Resources.text(name)))
                .execute(view);
    }

    public static String fragment(String template, Object view) {
        return TEMPLATES
                .computeIfAbsent(template, name -> ENGINE.compile(Resources.text(name)))
                .execute(view);
    }

    /** A whole page with its style sheets and scripts inside. Its policy lets it load and run nothing else. */
    public static String page(String title, String template, Object view, String... stylesAndScripts) {
        String script = concatenate(".js", stylesAndScripts);
        Map<String, Object> frame = new HashMap<>(Map.of("title", title, "scriptHash", sha256(script)));
        frame.put("style", new Trusted(Resources.text("text/base.css") + concatenate(".css", stylesAndScripts)));
        frame.put("script", new Trusted(script));
        frame.put("body", new Trusted(fragment(template, view)));
        return fragment("text/frame.html", frame);
    }

    /** Makes the empty string false. The engine's own option would format each section's whole value to test that. */
    private static final class EmptyStringIsFalse extends DefaultCollector {
        @Override
        public Iterator<?> toIterator(Object value) {
            return "".equals(value) ? Collections.emptyIterator() : super.toIterator(value);
        }
    }

    /** Markup that is not escaped: xcheck's own, or already rendered. */
    private record Trusted(String text) {}

    private static CharSequence format(Object value) {
        if (value instanceof Trusted trusted) {
            return trusted.text();
        }
        return value instanceof Long number ? TextFormat.number(number) : Quoting.printable(value.toString());
    }

    private static String concatenate(String extension, String... names) {
        return Stream.of(names)
                .filter(name -> name.endsWith(extension))
                .map(Resources::text)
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
}
