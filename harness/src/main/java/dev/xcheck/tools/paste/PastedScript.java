package dev.xcheck.tools.paste;

import dev.xcheck.script.Script;
import java.util.List;

/**
 * What a pasted file holds.
 *
 * @param notes a few lines for the user: what was left out and why, and which lines were read by a guess
 */
public record PastedScript(Script script, List<String> notes) {}
