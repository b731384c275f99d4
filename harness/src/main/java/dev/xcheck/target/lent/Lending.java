package dev.xcheck.target.lent;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What the owner of a running server says about it, besides its URL.
 *
 * @param disposable whether it may be reconfigured, reloaded and crashed over and over
 * @param allowData whether to go on although it holds other keys, or may
 * @param cacert a PEM file of the authorities to trust, in place of Java's own
 */
public record Lending(boolean disposable, boolean allowData, Optional<Path> cacert) {
    public static final Lending CAREFUL = new Lending(false, false, Optional.empty());

    public Lending asDisposable() {
        return new Lending(true, allowData, cacert);
    }

    public Lending allowingData() {
        return new Lending(disposable, true, cacert);
    }

    public Lending trusting(Path file) {
        return new Lending(disposable, allowData, Optional.of(file));
    }
}
