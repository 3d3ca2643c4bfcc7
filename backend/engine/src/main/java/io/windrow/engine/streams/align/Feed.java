package io.windrow.engine.streams.align;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.streams.catalog.TopicSummary;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link StreamSource} that was checked against its table.
 *
 * @param model its value in the table's first message that has one
 * @param labels a name for each of its numbers
 * @param camera set if its values are pictures
 */
public record Feed(
        StreamSource normalForm,
        Selection selection,
        Object model,
        List<String> labels,
        TopicSummary.@Nullable Footage camera) {
    public String topic() {
        return selection.topic();
    }

    public boolean isText() {
        return model instanceof String;
    }

    boolean isFlag() {
        return model instanceof Boolean;
    }

    boolean isLatched() {
        return normalForm.latched() != null;
    }

    StreamSource.TimeSource time() {
        return Objects.requireNonNullElse(normalForm.time(), StreamSource.TimeSource.LOG);
    }

    StreamSource.Pick pick() {
        return Objects.requireNonNullElse(normalForm.pick(), StreamSource.Pick.PREVIOUS);
    }

    long latency() {
        return nanos(Objects.requireNonNullElse(normalForm.latencyS(), 0.0));
    }

    static long nanos(double seconds) {
        return (long) Math.rint(seconds * 1e9);
    }

    /** The current message's value as a {@link Track} holds it, or null if the message is passed over. */
    byte @Nullable [] valueAt(MessageCursor messages) {
        if (camera != null) {
            return selection.where() == null || selection.valueIn(messages.message()) != null
                    ? messages.pictureReference(camera.storage())
                    : null;
        }
        Object value = selection.valueIn(messages.message());
        if (isText()) {
            return value instanceof String text ? text.getBytes(UTF_8) : null;
        }
        DoubleArrayList numbers = new DoubleArrayList(labels.size());
        if (!NumbersIn.collect(value, model, numbers)) {
            return null;
        }
        if (numbers.size() != labels.size()) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "In %s, '%s' of topic '%s' has %d numbers, and its first message has %d. Choose elements with names or an index, or messages with where."
                            .formatted(
                                    messages.recording().label(),
                                    selection.field(),
                                    topic(),
                                    numbers.size(),
                                    labels.size()));
        }
        ByteBuffer bytes = ByteBuffer.allocate(numbers.size() * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(numbers.elements(), 0, numbers.size());
        return bytes.array();
    }
}
