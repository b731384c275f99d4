package dev.xcheck.cases;

import dev.xcheck.check.Deviation;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Signature;
import dev.xcheck.io.ListFiles;
import dev.xcheck.model.reply.Quoting;
import dev.xcheck.script.syntax.CommandSpecs;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.TextFormat;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * A line of a baseline that accepts a whole kind of difference, such as {@code missing-field: XINFO STREAM groups}.
 *
 * @param subject the first words of the command and then of the field, in upper case; none for all
 */
public record Waiver(Deviation deviation, List<String> subject) {
    public static final String FILE = "accept.txt";

    static List<Waiver> read(Path file) {
        return ListFiles.read(file, Waiver::parse);
    }

    private static Waiver parse(String line) {
        String[] parts = line.split(":", 2);
        Waiver waiver = new Waiver(EnumNames.parse(Deviation.class, parts[0]), words(parts.length < 2 ? "" : parts[1]));
        if (CommandSpecs.names().stream().noneMatch(waiver::isAbout)) {
            throw new IllegalArgumentException("'" + Quoting.escape(parts[1].strip())
                    + "' does not start with a command; leave it out to accept them all");
        }
        return waiver;
    }

    private boolean isAbout(String command) {
        return Collections.indexOfSubList(subject, words(command)) == 0
                || Collections.indexOfSubList(words(command), subject) == 0;
    }

    private static List<String> words(String text) {
        return text.isBlank() ? List.of() : TextFormat.words(text.toUpperCase(Locale.ROOT));
    }

    public boolean covers(Mismatch mismatch) {
        Signature signature = mismatch.signature();
        return Deviation.of(signature, mismatch.severity(), mismatch.evidence()).equals(Optional.of(deviation))
                && Collections.indexOfSubList(words(signature.command().orElse("") + " " + signature.field()), subject)
                        == 0;
    }

    /** Under which reports count its uses. */
    public String reason() {
        return FILE + " accepts " + this;
    }

    @Override
    public String toString() {
        return EnumNames.of(deviation) + (subject.isEmpty() ? "" : ": " + String.join(" ", subject));
    }
}
