package dev.xcheck.report.export;

import dev.xcheck.model.profile.Profile;
import java.util.Optional;

/**
 * What an export needs besides the case.
 *
 * @param profile the intended behaviour
 * @param server the server that showed the difference, such as {@code redis 8.2.3}
 */
public record ExportContext(Profile profile, Optional<String> server, Optional<String> serverLog) {}
