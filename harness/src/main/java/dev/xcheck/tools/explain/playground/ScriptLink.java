package dev.xcheck.tools.explain.playground;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.xcheck.cases.Case;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.reply.Protocol;
import dev.xcheck.script.Script;
import dev.xcheck.script.Settings;
import dev.xcheck.script.Step;
import dev.xcheck.script.StepText;
import dev.xcheck.tools.explain.Explanation;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** All that the page is drawn from, packed into one word of an address, which any playground can open. */
record ScriptLink(
        String source,
        Map<Case.Header, String> headers,
        Settings settings,
        Protocol protocol,
        List<String> steps,
        String beside,
        int step,
        long start) {
    /** Well within what browsers and the JDK's server take in a header. */
    private static final int LONGEST = 60_000;

    private static final int MOST_UNPACKED_BYTES = 16 << 20;
    private static final Pattern WAIT = Pattern.compile("!wait (\\d+)");
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    /** Empty if the script is too large for an address. */
    static Optional<String> encode(Explanation explanation) {
        Script script = explanation.script();
        ScriptLink link = new ScriptLink(
                explanation.stored().source(),
                explanation.stored().headers(),
                script.settings(),
                script.protocol(),
                script.lines(),
                explanation.beside().toString().replace(' ', '-'),
                explanation.step(),
                explanation.start());
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            byte[] json = JSON.writeValueAsBytes(link);
            if (json.length > MOST_UNPACKED_BYTES) {
                return Optional.empty();
            }
            out.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Optional.of(Base64.getUrlEncoder().withoutPadding().encodeToString(packed.toByteArray()))
                .filter(word -> word.length() <= LONGEST);
    }

    /** Throws {@link IllegalArgumentException} unless {@link #encode} has made the word. */
    static Explanation decode(String word) {
        try (InputStream in = new InflaterInputStream(
                new ByteArrayInputStream(Base64.getUrlDecoder().decode(word)))) {
            return JSON.readValue(in.readNBytes(MOST_UNPACKED_BYTES), ScriptLink.class)
                    .explanation();
        } catch (IOException | IllegalArgumentException e) {
            throw new IllegalArgumentException("The script in this address is damaged. Was all of it copied?", e);
        }
    }

    private Explanation explanation() {
        Script script = new Script(
                settings, protocol, steps.stream().map(ScriptLink::parse).toList());
        return new Explanation(new Case(source, headers, script, Map.of()), Profile.release(beside), step, start);
    }

    /** A pause in a log can be longer than any that may be typed. */
    private static Step parse(String line) {
        Matcher wait = WAIT.matcher(line);
        return wait.matches() ? new Step.Wait(Integer.parseInt(wait.group(1))) : StepText.parse(line);
    }
}
