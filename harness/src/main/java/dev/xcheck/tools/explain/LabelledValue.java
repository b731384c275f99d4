package dev.xcheck.tools.explain;

import java.util.function.Function;

/** A labelled value, with what it was before if the step has changed it. */
record LabelledValue(String name, String value, String was) {
    static <V> LabelledValue of(String name, Diff<?, V> owner, Function<V, ?> aspect) {
        String value = aspect.apply(owner.latest()).toString();
        V before = owner.before();
        String was = before == null ? value : aspect.apply(before).toString();
        return new LabelledValue(name, value, was.equals(value) ? "" : was);
    }
}
