package dev.xcheck.report.export;

import dev.xcheck.finding.Finding;
import dev.xcheck.finding.RunResult;
import dev.xcheck.model.profile.Profile;
import java.util.Optional;

/**
 * What an export needs besides the case.
 *
 * @param profile the intended behaviour
 * @param server the server that showed the difference, such as {@code redis 8.2.3}
 */
public record ExportContext(Profile profile, Optional<String> server, Optional<String> serverLog) {

    public static ExportContext of(Finding finding, RunResult run) {
        return new ExportContext(
                run.server().switches().withoutDefects(),
                Optional.of(run.server().toString()),
                finding.serverLog());
    }
}
