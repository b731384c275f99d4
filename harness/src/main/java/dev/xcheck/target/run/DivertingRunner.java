package dev.xcheck.target.run;

import dev.xcheck.cases.Expectation;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.script.Script;
import dev.xcheck.script.Trace;
import dev.xcheck.target.Care;
import dev.xcheck.target.Exclusions;
import dev.xcheck.target.Runner;
import dev.xcheck.target.ServerInfo;
import java.util.List;
import java.util.Optional;

/** Hands the scripts of one kind to a shared runner, and runs all others on the usual one. */
record DivertingRunner(Runner usual, SharedRunner shared) implements Runner {
    @Override
    public ServerInfo server() {
        return usual.server();
    }

    @Override
    public Trace run(Script script) {
        return shared.takes(script) ? shared.run(runner -> runner.run(script)) : usual.run(script);
    }

    @Override
    public List<Trace> runSome(List<Script> scripts) {
        return shared.takes(scripts.get(0))
                ? Runner.super.runSome(scripts)
                : usual.runSome(scripts.stream()
                        .takeWhile(script -> !shared.takes(script))
                        .toList());
    }

    @Override
    public Trace run(Script script, Care care) {
        return shared.takes(script) ? shared.run(runner -> runner.run(script, care)) : usual.run(script, care);
    }

    @Override
    public Optional<Trace.Fault> shutDown() {
        return usual.shutDown();
    }

    @Override
    public Trace runAndDiscard(Script script, Care care) {
        return shared.takes(script)
                ? shared.run(runner -> runner.runAndDiscard(script, care))
                : usual.runAndDiscard(script, care);
    }

    @Override
    public Exclusions exclusions(Expectation expectation, List<Profile> probed) {
        return usual.exclusions(expectation, probed);
    }

    @Override
    public void close() {
        usual.close();
        shared.leave(usual);
    }
}
