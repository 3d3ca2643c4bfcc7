package io.windrow.engine.formats.episodes;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * An array of an episode, whose first axis is the step.
 *
 * @param name its path, with dots
 * @param shape that of one step
 * @param length the number of steps, or {@link #EVERY_STEP} for a fact about the whole episode
 */
public record StepArray(String name, Element element, List<Integer> shape, long length, Reader reader) {
    public static final long EVERY_STEP = -1;

    /** Reads steps, mostly in order. */
    public interface Reader {
        /** One step's values in C order, in a buffer that knows its byte order. It is valid until the next call. */
        ByteBuffer read(long step) throws IOException;
    }

    public static StepArray fact(String name, Element element, List<Integer> shape, ByteBuffer value) {
        return new StepArray(
                name, element, shape, EVERY_STEP, step -> value.duplicate().order(value.order()));
    }

    /** The number of values in a step. A double cannot overflow, whatever a file claims. */
    public static double count(List<Integer> shape) {
        return shape.stream().mapToDouble(length -> length).reduce(1, (a, b) -> a * b);
    }

    boolean fits(long steps) {
        return length == steps || length == EVERY_STEP;
    }
}
