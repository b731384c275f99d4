package dev.xcheck.cases;

import dev.xcheck.check.CheckKind;
import dev.xcheck.check.Signature;
import dev.xcheck.model.profile.Quirk;
import dev.xcheck.model.profile.ReleaseRanges;
import dev.xcheck.model.profile.Trigger;
import dev.xcheck.script.RequiredSteps;
import dev.xcheck.script.Script;
import dev.xcheck.text.EnumNames;
import dev.xcheck.text.TextFormat;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A stored script, with what is known about it.
 *
 * @param source where it was read from, for messages
 * @param replies the expected reply under a step, by the step's index, as the lines that redis-cli prints
 * @param lines for a pasted script, the line of the text that each step comes from
 */
public record Case(
        String source,
        Map<Header, String> headers,
        Script script,
        Map<Integer, List<String>> replies,
        List<Integer> lines) {
    /** How the ID of a case begins if only the second server of {@code --against} fails it. */
    private static final String ONLY_ON_REFERENCE = "no-longer-";

    private static final Set<Header> CARRIED_OVER = EnumSet.of(
            Header.TITLE,
            Header.UPSTREAM,
            Header.KNOWN,
            Header.TRIGGER,
            Header.NEEDS,
            Header.AVOID,
            Header.FOLLOWS,
            Header.REASON);

    /** The headers that describe a case, in the order of writing. Those that set up its script are not among them. */
    public enum Header {
        TITLE,
        /** The fingerprint of the finding that was filed. */
        ID,
        CHECK,
        /** The defect, if the model can imitate it. Stands in for {@link #KNOWN} and {@link #UPSTREAM}. */
        QUIRK,
        UPSTREAM,
        /** The releases that fail the case. */
        KNOWN,
        /** The condition that sets off a defect whose effect the model cannot predict. */
        TRIGGER,
        /** The step that showed the difference, from 1. */
        STEP,
        /** The read-only command that showed it, if the step's own reply did not. */
        QUERY,
        /** Where the query looks, if not in the first database. */
        DATABASE,
        FIELD,
        EXPECTED,
        /** The recorded wrong value. */
        ACTUAL,
        /** Each way in which the case fails, one a line. Without a trigger, the first matches the other headers. */
        SIGNATURE,
        /** Steps that a failure must have for the case to excuse it. */
        NEEDS,
        /** Steps that no generated script may hold while the case is excused, since their harm outlasts the script. */
        AVOID,
        /** The signature of another difference that its script cannot do without, and which is its likely cause. */
        FOLLOWS,
        /** Set if the failure did not come back, so that a replay which passes proves nothing. */
        FLAKY,
        /** What of a recording could not be made into steps, so that a replay which passes proves nothing. */
        UNREAD,
        /** Why a baseline accepts the case. */
        REASON,
        /** The server and the seed that showed it: provenance only. */
        FOUND
    }

    public Case {
        Map<Header, String> ordered = new EnumMap<>(Header.class);
        ordered.putAll(headers);
        headers = Collections.unmodifiableMap(ordered);
        replies = Map.copyOf(replies);
    }

    public Case(String source, Map<Header, String> headers, Script script, Map<Integer, List<String>> replies) {
        this(source, headers, script, replies, List.of());
    }

    /** A script with nothing known about it. */
    public static Case of(String source, Script script) {
        return new Case(source, Map.of(), script, Map.of());
    }

    /** Whether it is a user's own script, which is about no bug in particular. */
    public boolean isWorkload() {
        return check().isEmpty() && quirk().isEmpty() && known().ranges().isEmpty();
    }

    /** Where a step comes from, such as {@code line 7 of app.log}. */
    public String placeOf(int step) {
        return (lines.isEmpty()
                        ? "step " + (step + 1)
                        : lines.get(step) == 0 ? "the starting state" : "line " + lines.get(step))
                + " of " + source;
    }

    public int database() {
        return header(Header.DATABASE).map(Integer::parseInt).orElse(0);
    }

    public Optional<String> header(Header header) {
        return Optional.ofNullable(headers.get(header)).filter(value -> !value.isEmpty());
    }

    public Case with(Header header, String value) {
        Map<Header, String> changed = new EnumMap<>(Header.class);
        changed.putAll(headers);
        changed.put(header, value);
        return new Case(source, changed, script, replies, lines);
    }

    /** This case with what another about the same bug says of it beyond one run, most of which people write. */
    public Case describedAs(Case other) {
        Case described = this;
        for (Header header : CARRIED_OVER) {
            if (other.header(header).isPresent()) {
                described = described.with(header, other.header(header).get());
            }
        }
        return described;
    }

    public Case withScript(Script changed) {
        return new Case(source, headers, changed, replies);
    }

    /** The fingerprint that was filed; for a case written by hand, its file's name. */
    public String id() {
        return quirk().map(Quirk::id)
                .or(() -> header(Header.ID))
                .or(() -> Optional.of(TextFormat.slug(source.replaceAll("^.*[/\\\\]|\\.\\w+$", ""))))
                .filter(name -> !name.isEmpty())
                .orElseGet(() -> "case-" + Integer.toHexString(source.hashCode()));
    }

    /** The ID under which a bug is filed that the second server has, and the target does not. */
    public static String idOnlyOnReference(String id) {
        return id.startsWith(ONLY_ON_REFERENCE) ? id : ONLY_ON_REFERENCE + id;
    }

    public boolean isOnlyOnReference() {
        return id().startsWith(ONLY_ON_REFERENCE);
    }

    public boolean isOfCheck(CheckKind wanted) {
        return check().equals(Optional.of(wanted));
    }

    /** Whether it is about a crash or a hang. */
    public boolean isOfFault() {
        return check().filter(CheckKind::isFault).isPresent();
    }

    /** Its trigger, if that crashes the server or damages its memory. */
    public Optional<Trigger> corruption() {
        return trigger().filter(trigger -> trigger.harm() == Trigger.Harm.CORRUPTION);
    }

    /** Whether this case can corrupt a server, so that it fails in a later script. */
    public boolean harmsLaterScripts() {
        return header(Header.AVOID).isPresent() || corruption().isPresent();
    }

    /** The index of the step that showed the difference. */
    public Optional<Integer> step() {
        return header(Header.STEP).map(number -> Integer.parseInt(number) - 1);
    }

    public String title() {
        return header(Header.TITLE).or(() -> quirk().map(Quirk::title)).orElse(source);
    }

    public Optional<CheckKind> check() {
        return header(Header.CHECK).map(name -> EnumNames.parse(CheckKind.class, name));
    }

    public Optional<Quirk> quirk() {
        return header(Header.QUIRK).map(name -> EnumNames.parse(Quirk.class, name));
    }

    /** The public report. {@code owner/repository#number} stands for one on GitHub. */
    public Optional<String> link() {
        return header(Header.UPSTREAM)
                .or(() -> quirk().flatMap(Quirk::upstream))
                .map(report -> report.replaceFirst("^([\\w.-]+/[\\w.-]+)#(\\d+)$", "https://github.com/$1/issues/$2"));
    }

    public Optional<Trigger> trigger() {
        return header(Header.TRIGGER).map(name -> EnumNames.parse(Trigger.class, name));
    }

    public List<Signature> signatures() {
        return header(Header.SIGNATURE).stream()
                .flatMap(String::lines)
                .map(Signature::parse)
                .toList();
    }

    public Optional<RequiredSteps> needed() {
        return header(Header.NEEDS).map(RequiredSteps::parse);
    }

    public ReleaseRanges known() {
        return header(Header.KNOWN)
                .map(ReleaseRanges::parse)
                .or(() -> quirk().map(Quirk::releases))
                .orElse(ReleaseRanges.NONE);
    }
}
