package dev.xcheck.check.effects;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.DifferenceKind;
import dev.xcheck.check.Evidence;
import dev.xcheck.check.Mismatch;
import dev.xcheck.check.Severity;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Profile;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.script.ObservedEffects;
import dev.xcheck.script.ReplyPath;
import dev.xcheck.script.Script;
import dev.xcheck.script.Step;
import dev.xcheck.script.Trace;
import dev.xcheck.script.syntax.CommandFlag;
import java.util.List;
import java.util.Optional;

/** The keys check: what a server tells clusters, proxies and ACLs about a valid command. */
final class KeyChecker {
    private static final ReplyPath COMMAND_FLAGS = ReplyPath.WHOLE.then(0).then(2);

    /** After XREADGROUP GROUP and two names. */
    private static final int FIRST_PLACE_OF_STREAMS = 4;

    private KeyChecker() {}

    static Optional<Mismatch> check(ObservedEffects.CommandInfo info, Script script, Profile profile) {
        Step.Command command = (Step.Command) script.steps().get(info.step());
        List<Reply> rows = info.keys().reply().items();
        List<Reply> named = expectedKeys(command, profile).stream()
                .<Reply>map(Reply.Bulk::new)
                .toList();
        if (!rows.stream()
                .flatMap(row -> row.items().stream().limit(1))
                .toList()
                .equals(named)) {
            return Optional.of(mismatch(
                    info,
                    command,
                    "keys",
                    "other",
                    "is said to have other keys than it uses",
                    info.keys(),
                    ReplyPath.WHOLE,
                    "the keys " + new Reply.Array(named)));
        }
        // Redis lets a user who may only read a key read it in a group, and so flags that key as read-only. WATCH uses
        // no value.
        for (int i = 0; i < rows.size() && !command.name().matches("XREADGROUP|WATCH"); i++) {
            ReplyPath flags = ReplyPath.WHOLE.then(i).then(1);
            boolean writes = writes(command)
                    && !(command.name().equals("COPY") && i == 0)
                    && !(command.is(CommandFlag.STORES) && i > 0);
            if (has(info.keys(), flags, "RO") == writes) {
                return Optional.of(mismatch(
                        info,
                        command,
                        "key-flags",
                        writes ? "read-only" : "written",
                        writes
                                ? "is said only to read a key that it changes"
                                : "is said to change a key that it only reads",
                        info.keys(),
                        flags,
                        writes ? "RW, OW or RM" : "RO"));
            }
        }
        String flag = writes(command) ? "write" : "readonly";
        boolean right = command.name().equals("WATCH")
                || (has(info.flags(), COMMAND_FLAGS, flag)
                        && !has(info.flags(), COMMAND_FLAGS, writes(command) ? "readonly" : "write"));
        return right
                ? Optional.empty()
                : Optional.of(mismatch(
                        info,
                        command,
                        "flags",
                        "not " + flag,
                        "is not flagged as " + flag,
                        info.flags(),
                        COMMAND_FLAGS,
                        flag));
    }

    private static List<Bytes> expectedKeys(Step.Command command, Profile profile) {
        if (!command.name().equals("XREADGROUP") || !profile.has(Quirk.NAME_TAKEN_FOR_STREAMS)) {
            return command.keys();
        }
        List<Bytes> rest = command.words().stream()
                .skip(FIRST_PLACE_OF_STREAMS)
                .dropWhile(word -> !word.is("STREAMS"))
                .skip(1)
                .toList();
        return rest.subList(0, rest.size() / 2);
    }

    private static boolean writes(Step.Command command) {
        return !command.is(CommandFlag.READ_ONLY);
    }

    private static boolean has(Trace.Observation answer, ReplyPath list, String flag) {
        return list.in(answer.reply())
                .filter(flags -> flags.items().contains(new Reply.Status(Bytes.of(flag))))
                .isPresent();
    }

    private static Mismatch mismatch(
            ObservedEffects.CommandInfo info,
            Step.Command command,
            String field,
            String kind,
            String words,
            Trace.Observation answer,
            ReplyPath path,
            String expected) {
        return new Mismatch(
                new Signature(CheckKind.KEYS, field, command.name(), new DifferenceKind.Other(kind)),
                Severity.REPLY,
                command.name() + " " + words,
                info.step(),
                new Evidence(
                        answer.query(),
                        path,
                        Evidence.Printed.described(expected),
                        Evidence.Printed.of(path.in(answer.reply()).orElse(answer.reply())),
                        ""));
    }
}
