package dev.xcheck.script;

import java.util.function.Function;

/**
 * A value that the model predicts under three clocks, which together show how it depends on time.
 *
 * @param still on a clock that only the script's waits move
 * @param later on the same clock, set {@link Predictions#LATER_MILLIS} ahead
 * @param ticking on the same clock, with a millisecond more for each step
 */
public record Prediction<T>(T still, T later, T ticking) {

    public boolean isTimeless() {
        return still.equals(later) && still.equals(ticking);
    }

    public <R> Prediction<R> map(Function<T, R> part) {
        return new Prediction<>(part.apply(still), part.apply(later), part.apply(ticking));
    }
}
