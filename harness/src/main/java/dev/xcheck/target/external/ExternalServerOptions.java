package dev.xcheck.target.external;

import java.nio.file.Path;
import java.util.Optional;

/**
 * What the owner of a running server says about it, besides its URL.
 *
 * @param disposable whether it may be reconfigured, reloaded and crashed over and over
 * @param allowData whether to go on although it holds other keys, or may
 * @param cacert a PEM file of the authorities to trust, in place of Java's own
 */
public record ExternalServerOptions(boolean disposable, boolean allowData, Optional<Path> cacert) {
    public static final ExternalServerOptions CAREFUL = new ExternalServerOptions(false, false, Optional.empty());

    public ExternalServerOptions asDisposable() {
        return new ExternalServerOptions(true, allowData, cacert);
    }

    public ExternalServerOptions allowingData() {
        return new ExternalServerOptions(disposable, true, cacert);
    }

    public ExternalServerOptions trusting(Path file) {
        return new ExternalServerOptions(disposable, allowData, Optional.of(file));
    }
}
