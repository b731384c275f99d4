package dev.xcheck.triage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Switch;
import dev.xcheck.oracle.Failure;
import dev.xcheck.script.Footprint;
import dev.xcheck.script.NumberSizes;
import dev.xcheck.script.Script;
import dev.xcheck.script.StepPattern;
import dev.xcheck.script.Trace;
import dev.xcheck.text.TextFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The fingerprint of a bug: two minimal failures with one fingerprint are one finding. */
public sealed interface Fingerprint {
    /** A short name that is safe as a file name. */
    String id();

    /** The fingerprint of a minimal failure. */
    static Fingerprint of(Failure minimum) {
        return evidentIn(minimum).orElseGet(() -> OfMinimum.of(minimum.signature(), minimum.upToMismatch()));
    }

    /** The fingerprint of a minimal failure at the portable level. */
    static Fingerprint byFootprint(Failure minimum) {
        return evidentIn(minimum)
                .orElseGet(() ->
                        new OfMinimum(minimum.signature(), footprint(minimum).words()));
    }

    /** What a failure's script is made of. One that needs no shrinking to be told needs nothing of its script. */
    static Footprint footprint(Failure failure) {
        return evidentIn(failure).isPresent()
                ? Footprint.NONE
                : Footprint.of(
                        failure.upToMismatch(), failure.signature().command().isPresent());
    }

    /** The fingerprint of a failure, if it is known without shrinking. */
    static Optional<Fingerprint> evidentIn(Failure failure) {
        return failure.cause()
                .<Fingerprint>map(OfSwitch::new)
                .or(() -> failure.mismatch()
                        .fault()
                        .filter(fault -> fault.kind() == Trace.Fault.Kind.ASSERTION)
                        .map(fault -> new OfAssertion(fault.cause())))
                .or(() -> OfReplyShape.of(failure.mismatch()));
    }

    /**
     * A key for grouping failures before shrinking. Those with one key are often one bug, and always if a switch
     * explains them.
     */
    static String dedupKey(Failure failure) {
        return failure.cause()
                        .map(Switch::id)
                        .or(() -> OfReplyShape.of(failure.mismatch()).map(Fingerprint::id))
                        .orElseGet(failure.signature()::toString)
                + (failure.onlyOnReference() ? "|gone" : "");
    }

    /** The model agrees with the server once this switch is flipped. */
    record OfSwitch(Switch cause) implements Fingerprint {
        @Override
        public String id() {
            return cause.id();
        }
    }

    /** The server died of a failed assertion, whose text identifies the bug. */
    record OfAssertion(String text) implements Fingerprint {
        @Override
        public String id() {
            return "crash-" + digest(text);
        }
    }

    /** A difference that is independent of the script: a missing command or field, or an error's wording or timing. */
    record OfReplyShape(String name, String detail) implements Fingerprint {
        @Override
        public String id() {
            return TextFormat.slug(name) + (detail.isEmpty() ? "" : "-" + digest(detail));
        }

        /** Empty for any other difference. */
        public static Optional<Fingerprint> of(Mismatch mismatch) {
            Signature signature = mismatch.signature();
            String command = signature.command().orElse("");
            String kind = signature.kind().words();
            if (!mismatch.isOfReplyShape()) {
                return Optional.empty();
            } else if (signature.isOfPresence()) {
                return Optional.of(new OfReplyShape(kind + " field", command + " " + signature.field()));
            } else if (signature.isOfShape()) {
                return Optional.of(
                        new OfReplyShape(signature.field() + " " + command, kind.equals("other") ? "" : kind));
            }
            return Optional.of(
                    switch (mismatch.severity()) {
                        case UNSUPPORTED -> new OfReplyShape("unsupported " + command, "");
                        case WORDING -> new OfReplyShape("wording", kind);
                        default -> new OfReplyShape(kind, "");
                    });
        }
    }

    /** The signature, with the commands and keywords of a minimal script in any order, and the sizes of its numbers. */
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
            String subject = signature.command().orElse(signature.field());
            return TextFormat.slug(signature.check() + " " + subject) + "-"
                    + digest(signature + "\n" + String.join("\n", patterns));
        }
    }

    private static String digest(String text) {
        return TextFormat.digest(text.getBytes(UTF_8));
    }
}
