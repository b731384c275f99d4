package dev.xcheck.tools.explain.playground;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.text.Templates;
import dev.xcheck.tools.explain.ExplainPage;
import java.net.URLEncoder;
import java.util.List;

/** What {@code playground.html} shows. */
record PlaygroundPage(Visit visit, ExplainPage page, List<CommandForm> forms, List<Examples.Names> names) {
    /** Those that get a button, beside their place in the list of all. */
    private static final List<String> COMMON = List.of(
            "XADD", "XGROUP CREATE", "XREADGROUP", "XACK", "XAUTOCLAIM", "XDEL", "XDELEX", "XACKDEL", "XTRIM", "!wait");

    static PlaygroundPage of(Visit visit) {
        Examples examples = Examples.after(visit.explanation());
        return new PlaygroundPage(
                visit, ExplainPage.of(visit.explanation()), CommandForms.all(examples), examples.names());
    }

    List<String> common() {
        return COMMON;
    }

    /** Encoded, since a template replaces tabs and other invisible characters, and the text must come back as typed. */
    String encodedDraft() {
        return URLEncoder.encode(visit.draft(), UTF_8).replace("+", "%20");
    }

    boolean canUndo() {
        return visit.before() != null;
    }

    boolean fitsInAddress() {
        return ScriptLink.encode(visit.explanation()).isPresent();
    }

    String toHtml() {
        return Templates.page(
                page.title() + " - xcheck playground",
                "tools/explain/playground/playground.html",
                this,
                "tools/explain/drawing.css",
                "tools/explain/explain.css",
                "tools/explain/playground/playground.css",
                "tools/explain/explain.js",
                "tools/explain/playground/forms.js",
                "tools/explain/playground/prompt.js");
    }
}
