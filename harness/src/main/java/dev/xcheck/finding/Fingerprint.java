package dev.xcheck.finding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.model.profile.Switch;
import dev.xcheck.script.Script;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** What makes two minimal failures the same bug. */
public sealed interface Fingerprint {
    /** A short name that is safe as a file name. */
    String id();

    /** The model agrees with the server once this switch is turned. */
    record OfSwitch(Switch cause) implements Fingerprint {
        @Override
        public String id() {
            return cause.id();
        }
    }

    /** The server named its own bug as it died. */
    record OfAssertion(String text) implements Fingerprint {
        @Override
        public String id() {
            return "crash-" + digest(text);
        }
    }

    /**
     * A difference that no script has a part in: a missing command or field, or the words or the moment of an error.
     */
    record OfReplyShape(String name, String detail) implements Fingerprint {
        @Override
        public String id() {
            return slug(name) + (detail.isEmpty() ? "" : "-" + digest(detail));
        }

        /** Empty for any other difference. */
        public static Optional<Fingerprint> of(Mismatch mismatch) {
            Signature signature = mismatch.signature();
            if (signature.field().equals(Signature.FORM)) {
                return Optional.of(new OfReplyShape("form " + signature.command(), ""));
            }
            if (signature.isOfPresence()) {
                return Optional.of(
                        new OfReplyShape(signature.kind() + " field", signature.command() + " " + signature.field()));
            }
            if (signature.kind().equals(Signature.REFUSED_EARLY)) {
                return Optional.of(new OfReplyShape(signature.kind(), ""));
            }
            return switch (mismatch.severity()) {
                case UNSUPPORTED -> Optional.of(new OfReplyShape("unsupported " + signature.command(), ""));
                case WORDING -> Optional.of(new OfReplyShape("wording", signature.kind()));
                default -> Optional.empty();
            };
        }
    }

    /** The symptom, with the commands and keywords of a minimal script in any order, and the sizes of its numbers. */
    record OfMinimum(Signature signature, List<String> patterns) implements Fingerprint {
        public static OfMinimum of(Signature signature, Script minimum) {
            return new OfMinimum(
                    signature,
                    Stream.concat(
                                    minimum.steps().stream()
                                            .map(step -> StepPattern.of(step).toString())
                                            .sorted(),
                                    NumberSizes.of(minimum).classes().stream())
                            .toList());
        }

        @Override
        public String id() {
            String subject = signature.command().isEmpty() ? signature.field() : signature.command();
            return slug(signature.check() + " " + subject) + "-"
                    + digest(signature + "\n" + String.join("\n", patterns));
        }
    }

    /** Any text in lower-case letters, digits and hyphens. */
    static String slug(String text) {
        return text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^-|-$", "");
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString().substring(0, 8);
    }
}
