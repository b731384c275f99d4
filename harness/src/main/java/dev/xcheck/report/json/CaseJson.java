package dev.xcheck.report.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.xcheck.result.CaseResult;
import dev.xcheck.text.EnumNames;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One element of {@code cases} in report.json. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record CaseJson(
        String id,
        String title,
        @Nullable String upstream,
        String result,
        @Nullable String finding,
        @Nullable String reason) {
    static CaseJson of(CaseResult replayed) {
        return new CaseJson(
                replayed.id(),
                replayed.title(),
                replayed.link().orElse(null),
                EnumNames.of(replayed.result()),
                replayed.finding().orElse(null),
                replayed.reason().orElse(null));
    }

    CaseResult toCaseResult() {
        return new CaseResult(
                Objects.requireNonNull(id),
                Objects.requireNonNull(title),
                Optional.ofNullable(upstream),
                EnumNames.parse(CaseResult.Result.class, result),
                Optional.ofNullable(finding),
                Optional.ofNullable(reason));
    }
}
