package dev.xcheck.tools.history;

/**
 * Lines that may have been misread, so that a run which finds nothing proves nothing.
 *
 * @param what names the lines
 */
public record Doubt(ReaderNotes.Reason reason, int lines, String what) {
    @Override
    public String toString() {
        return what + ". " + reason.remedy();
    }
}
