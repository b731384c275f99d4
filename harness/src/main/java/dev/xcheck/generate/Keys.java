package dev.xcheck.generate;

import dev.xcheck.model.reply.Bytes;
import java.util.List;

/** Commands on whole keys. */
final class Keys {
    private Keys() {}

    static void delete(Scene scene) {
        scene.command("DEL", some(scene)).send();
    }

    static void exists(Scene scene) {
        scene.command("EXISTS", some(scene)).send();
    }

    static void rename(Scene scene) {
        scene.command("RENAME", scene.key(), other(scene)).send();
    }

    static void copy(Scene scene) {
        scene.command("COPY", scene.key(), other(scene))
                .flag(scene.dice().percent(60), "REPLACE")
                .send();
    }

    /** Puts a copy of the stream in its place, by way of another key. */
    static void exchange(Scene scene) {
        Bytes other = other(scene);
        scene.command("COPY", scene.key(), other, "REPLACE").send();
        if (scene.dice().percent(50)) {
            scene.command("XADD", other, NewIds.next(scene), Values.entry(scene))
                    .send();
        }
        scene.send(
                scene.dice().percent(70)
                        ? Line.words("RENAME", other, scene.key())
                        : Line.words("COPY", other, scene.key(), "REPLACE"));
    }

    static void overwrite(Scene scene) {
        scene.command("SET", scene.key(), "v").send();
    }

    static void set(Scene scene) {
        scene.command("SET", scene.anyKey(), "v").send();
    }

    private static List<Bytes> some(Scene scene) {
        return scene.dice().percent(75) ? List.of(scene.key()) : List.of(scene.key(), scene.anyKey());
    }

    /** Mostly not the key at hand. */
    private static Bytes other(Scene scene) {
        Bytes other = scene.anyKey();
        if (!other.equals(scene.key()) || scene.dice().percent(10)) {
            return other;
        }
        return scene.isSpareKey() ? scene.cast().keys().get(0) : scene.cast().spareKey();
    }
}
