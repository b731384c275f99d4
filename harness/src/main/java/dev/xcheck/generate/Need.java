package dev.xcheck.generate;

/** The state that an action is about. It is mostly set up if missing; not always, since its absence is a case too. */
enum Need {
    NOTHING,
    STREAM,
    ENTRIES,
    GROUP,
    /** An entry that the group has yet to read. */
    UNREAD,
    PENDING,
    /** Three groups or more that are each done with most entries, and a record that dangles. */
    SHARED,
    /** A last ID in the future, after which automatic IDs hang on no clock and their idempotent IDs never expire. */
    IDEMPOTENCE;

    private static final int SHARED_ENTRIES = 5;
    private static final int SHARING_GROUPS = 3;

    void meet(Scene scene) {
        switch (this) {
            case NOTHING -> {}
            case STREAM -> stream(scene);
            case ENTRIES -> entries(scene);
            case GROUP -> group(scene);
            case UNREAD -> unread(scene);
            case PENDING -> pending(scene);
            case SHARED -> shared(scene);
            case IDEMPOTENCE -> Retries.prepare(scene);
        }
    }

    private static void stream(Scene scene) {
        Dice dice = scene.dice();
        if (scene.holdsStream() || dice.percent(scene.isSpareKey() ? 80 : 10)) {
            return;
        }
        if (scene.keyspace().values().containsKey(scene.key()) && dice.percent(50)) {
            scene.command("DEL", scene.key()).send();
        }
        if (dice.percent(20)) {
            Groups.create(scene);
        } else {
            Adds.fill(scene, dice.between(1, scene.cast().entries()));
        }
    }

    private static void entries(Scene scene) {
        stream(scene);
        int lacking = scene.cast().entries() - scene.stream().length();
        if (scene.holdsStream()
                && 2 * lacking > scene.cast().entries()
                && scene.dice().percent(60)) {
            Adds.fill(scene, scene.dice().between(1, lacking));
        }
        if (scene.dice().shows(Trait.READ_FIRST)) {
            delivered(scene);
        }
    }

    private static void group(Scene scene) {
        stream(scene);
        int groups = scene.stream().groups().size();
        if (scene.holdsStream()
                && groups < scene.cast().groups().size()
                && scene.dice().percent(groups == 0 ? 92 : 25)) {
            Groups.create(scene);
        }
    }

    private static void unread(Scene scene) {
        group(scene);
        if (scene.group().isPresent() && scene.unread() == 0 && scene.dice().percent(70)) {
            Adds.fill(
                    scene,
                    scene.dice()
                            .between(
                                    1,
                                    Math.max(
                                            2,
                                            scene.cast().entries()
                                                    - scene.stream().length())));
        }
    }

    private static void pending(Scene scene) {
        delivered(scene);
        if (scene.dice().shows(Trait.OWNERLESS)) {
            Claims.release(scene);
        }
        if (scene.dice().shows(Trait.DANGLING)) {
            dangle(scene);
        }
    }

    private static void shared(Scene scene) {
        Adds.fill(scene, SHARED_ENTRIES - scene.stream().length());
        for (int lacking = SHARING_GROUPS - scene.stream().groups().size(); lacking > 0; lacking--) {
            Groups.createAnother(scene);
        }
        Groups.consume(scene);
        dangle(scene);
    }

    private static void dangle(Scene scene) {
        scene.dice()
                .any(scene.pending().keySet())
                .filter(scene.stream().entries()::containsKey)
                .ifPresent(id ->
                        scene.command("XDEL", scene.key(), Ids.noted(scene, id)).send());
    }

    private static void delivered(Scene scene) {
        group(scene);
        if (scene.holdsStream() && scene.pending().isEmpty() && scene.dice().shows(Trait.FAN_OUT)) {
            unread(scene);
            Groups.fanOut(scene);
        }
        if (scene.group().isPresent()
                && scene.pending().size() < 2
                && scene.dice().percent(scene.pending().isEmpty() ? 80 : 30)) {
            unread(scene);
            Reads.readNew(scene);
        }
    }
}
