package dev.xcheck.tools.export;

import dev.xcheck.model.profile.Profile;
import dev.xcheck.result.Finding;
import dev.xcheck.result.RunResult;
import java.util.Optional;

/** What an export needs besides the case: the intended behaviour, and the name and log of the failing server. */
public record ExportContext(Profile profile, Optional<String> server, Optional<String> serverLog) {

    public static ExportContext of(Finding finding, RunResult run) {
        return new ExportContext(
                run.server().switches().withoutDefects(),
                Optional.of(run.server().toString()),
                finding.serverLog());
    }
}
