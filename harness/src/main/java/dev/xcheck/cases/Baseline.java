package dev.xcheck.cases;

import dev.xcheck.cases.Case.Header;
import dev.xcheck.io.AtomicFiles;
import dev.xcheck.script.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A user's folder of accepted cases. Changes stay in memory until they are saved. */
public final class Baseline {
    private final Path folder;
    private final Map<String, Case> onDisk = new LinkedHashMap<>();
    private final Map<String, Case> bySource = new LinkedHashMap<>();

    private final List<Waiver> waivers;
    private BaselineLock lock;

    /** What saving did. */
    public record Changes(int written, int removed, int total) {}

    private Baseline(Path folder) {
        this.folder = folder;
        CaseFiles.under(folder).forEach(accepted -> onDisk.put(accepted.source(), accepted));
        bySource.putAll(onDisk);
        waivers = Waiver.read(folder.resolve(Waiver.FILE));
        lock = BaselineLock.read(folder.resolve(BaselineLock.FILE));
    }

    /** Opens a baseline that must exist: a mistyped path should not look like a regression. */
    public static Baseline open(Path folder) {
        if (Files.notExists(folder)) {
            throw new BadInputException(
                    "--baseline: there is no folder " + folder + "; add --update-baseline to create it");
        }
        return new Baseline(folder);
    }

    public static Baseline openOrEmpty(Path folder) {
        return new Baseline(folder);
    }

    public List<Case> cases() {
        return List.copyOf(bySource.values());
    }

    public List<Waiver> waivers() {
        return waivers;
    }

    public boolean hasChanged() {
        return !bySource.equals(onDisk);
    }

    public BaselineLock lock() {
        return lock;
    }

    public void setLock(BaselineLock changed) {
        lock = changed;
    }

    /** Accepts a finding, in place of a case with the same fingerprint, and keeps what people wrote in that. */
    public void accept(Case found) {
        Case replaced = Stream.concat(bySource.values().stream(), onDisk.values().stream())
                .filter(accepted -> accepted.id().equals(found.id()))
                .findFirst()
                .orElse(Case.of(unusedFile(found.id()), found.script()));
        Case filed = found.with(Header.REASON, "").describedAs(replaced);
        bySource.put(replaced.source(), new Case(replaced.source(), filed.headers(), filed.script(), filed.replies()));
    }

    private String unusedFile(String id) {
        String name = id;
        while (bySource.containsKey(folder.resolve(name + CaseFiles.EXTENSION).toString())) {
            name += "-new";
        }
        return folder.resolve(name + CaseFiles.EXTENSION).toString();
    }

    /** Drops a case that was replayed and seen to pass, or to show only what a waiver accepts. */
    public void remove(Case passed) {
        bySource.remove(passed.source());
    }

    public Changes save() {
        List<Case> changed = cases().stream()
                .filter(accepted -> !accepted.equals(onDisk.get(accepted.source())))
                .toList();
        List<String> removed = onDisk.keySet().stream()
                .filter(source -> !bySource.containsKey(source))
                .toList();
        changed.forEach(accepted -> AtomicFiles.write(Path.of(accepted.source()), CaseWriter.write(accepted)));
        try {
            for (String source : removed) {
                Files.deleteIfExists(Path.of(source));
            }
        } catch (IOException e) {
            throw AtomicFiles.cannot("change", folder, e);
        }
        AtomicFiles.write(folder.resolve(BaselineLock.FILE), lock.text());
        return new Changes(changed.size(), removed.size(), bySource.size());
    }
}
