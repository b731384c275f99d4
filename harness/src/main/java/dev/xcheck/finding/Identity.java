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
public sealed interface Identity {
    /** A short name that is safe as a file name. */
    String id();

    /** The model agrees with the server once this switch is turned. */
    record OfSwitch(Switch cause) implements Identity {
        @Override
        public String id() {
            return cause.id();
        }
    }

    /** The server named its own bug as it died. */
    record OfAssertion(String text) implements Identity {
        @Override
        public String id() {
            return "crash-" + digest(text);
        }
    }

    /**
     * A difference that no script has a part in: a missing command or field, or the words or the moment of an error.
     */
    record OfTrait(String name, String detail) implements Identity {
        @Override
        public String id() {
            return slug(name) + (detail.isEmpty() ? "" : "-" + digest(detail));
        }

        /** Empty for any other difference. */
        public static Optional<Identity> of(Mismatch mismatch) {
            Symptom symptom = mismatch.symptom();
            if (symptom.field().equals(Symptom.FORM)) {
                return Optional.of(new OfTrait("form " + symptom.command(), ""));
            }
            if (symptom.isOfPresence()) {
                return Optional.of(new OfTrait(symptom.manner() + " field", symptom.command() + " " + symptom.field()));
            }
            if (symptom.manner().equals(Symptom.REFUSED_EARLY)) {
                return Optional.of(new OfTrait(symptom.manner(), ""));
            }
            return switch (mismatch.severity()) {
                case UNSUPPORTED -> Optional.of(new OfTrait("unsupported " + symptom.command(), ""));
                case WORDING -> Optional.of(new OfTrait("wording", symptom.manner()));
                default -> Optional.empty();
            };
        }
    }

    /** The symptom, with the commands and keywords of a minimal script in any order, and the sizes of its numbers. */
    record OfMinimum(Symptom symptom, List<String> shapes) implements Identity {
        public static OfMinimum of(Symptom symptom, Script minimum) {
            return new OfMinimum(
                    symptom,
                    Stream.concat(
                                    minimum.steps().stream()
                                            .map(step -> Shape.of(step).toString())
                                            .sorted(),
                                    Magnitudes.of(minimum).classes().stream())
                            .toList());
        }

        @Override
        public String id() {
            String subject = symptom.command().isEmpty() ? symptom.field() : symptom.command();
            return slug(symptom.check() + " " + subject) + "-" + digest(symptom + "\n" + String.join("\n", shapes));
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
