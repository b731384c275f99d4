package dev.xcheck.junit;

import dev.xcheck.script.Script;
import org.assertj.core.api.AbstractAssert;

/** AssertJ's way to check one script: {@code assertThat(Script.of("XADD s 1-0 f v")).conformsOn(server)}. */
public final class ScriptAssert extends AbstractAssert<ScriptAssert, Script> {
    private ScriptAssert(Script script) {
        super(script, ScriptAssert.class);
    }

    public static ScriptAssert assertThat(Script script) {
        return new ScriptAssert(script);
    }

    /** Fails, with the script shrunk, if the server shows anything in it that is neither known nor accepted. */
    public ScriptAssert conformsOn(StartedServer server) {
        isNotNull();
        server.complaintAbout(actual).ifPresent(complaint -> failWithMessage("%s", complaint));
        return this;
    }
}
