package dev.xcheck.check;

import java.util.Arrays;
import java.util.Optional;

/** What a step does wrong with entries, groups and pending records on another implementation, the worst first. */
public enum DataEffect {
    LOSES_KEY("loses a key"),
    LOSES_ENTRIES("loses entries"),
    ALTERS_ENTRIES("stores an entry with another ID or other fields"),
    LOSES_GROUPS("loses a group"),
    LOSES_RECORDS("loses pending records"),
    CHANGES_OTHER_KEY("changes a key that it does not name"),
    DELIVERS_TO_NOBODY("delivers entries to a reader that it leaves waiting"),
    WRONG_OWNER("gives pending records to the wrong consumer"),
    POSITION_TOO_HIGH("leaves a group's last-delivered-id too high"),
    OMITS_ENTRIES("leaves entries out of its reply"),
    LEAVES_WAITING("leaves a blocked reader waiting that should get entries"),
    BLOCKS("blocks although there are entries to read"),
    SECOND_REPLY("sends a reader a second reply"),
    MISDELIVERS("gives a blocked reader the wrong entries"),
    RETURNS_EXTRA("returns entries that it should not"),
    RETURNS_ALTERED("returns entries with other fields, or in another order"),
    POSITION_TOO_LOW("leaves a group's last-delivered-id too low"),
    EXTRA_RECORDS("leaves pending records that should not be there"),
    EXTRA_ENTRIES("leaves entries that should not be there"),
    EXTRA_GROUPS("leaves a group that should not be there"),
    WRONG_TYPE("leaves a key of the wrong type"),
    EXTRA_KEY("leaves a key that should not be there");

    private final String words;

    DataEffect(String words) {
        this.words = words;
    }

    /** The effect with which a signature's kind ends, if any. */
    public static Optional<DataEffect> of(Signature signature) {
        return Arrays.stream(values())
                .filter(effect -> signature.kind().words().endsWith(effect.words))
                .findFirst();
    }

    /** What follows the command's name in a title. They are part of signatures, so changing them breaks baselines. */
    public String words() {
        return words;
    }
}
