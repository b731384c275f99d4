package dev.xcheck.tools.paste;

import dev.xcheck.script.Script;
import dev.xcheck.tools.history.Doubt;
import java.util.List;

/**
 * The script in a pasted file.
 *
 * @param lines the line that each step comes from; 0 for one that stands for the starting state
 * @param start the time of its first step, in Unix milliseconds
 * @param notes for the user, on what was left out
 */
public record PastedScript(Script script, List<Integer> lines, long start, List<String> notes, List<Doubt> doubts) {}
