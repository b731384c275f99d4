package dev.xcheck.tools.paste;

import dev.xcheck.script.Script;
import java.util.List;

/** The script in a pasted file, with notes for the user on what was left out and what was read by a guess. */
public record PastedScript(Script script, List<String> notes) {}
