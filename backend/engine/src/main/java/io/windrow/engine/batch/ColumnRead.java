package io.windrow.engine.batch;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table's column, with the settings under which it is served.
 *
 * @param padValue served for a step outside the sample's group
 * @param nullValue served in place of a null
 * @param frameSize the size of a camera's frames after {@code pixels} is applied
 * @param labels values set by edits, which a plan can ask for in place of stored ones
 */
public record ColumnRead(
        TableSnapshot table,
        Column column,
        @Nullable Fill padValue,
        @Nullable Fill nullValue,
        PixelSettings pixels,
        FrameSize frameSize,
        List<Fill> labels) {
    /** The frame size of a column that is not a camera. */
    public static final FrameSize NO_FRAMES = new FrameSize(0, 0);

    private static final long FIRST_LABEL = OutputColumn.Stored.PAD - 1;
    private static final Comparator<Fill> BY_SPELLING =
            Comparator.comparing(fill -> fill.json().toString());

    public static ColumnRead plain(TableSnapshot table, Column column) {
        return new ColumnRead(table, column, null, null, PixelSettings.NONE, NO_FRAMES, List.of());
    }

    public ColumnRead withLabels(List<Fill> values) {
        return new ColumnRead(
                table,
                column,
                padValue,
                nullValue,
                pixels,
                frameSize,
                values.stream().sorted(BY_SPELLING).toList());
    }

    /** The negative number that a plan uses in place of a row id to ask for one of the labels. */
    public long labelId(Fill label) {
        return FIRST_LABEL - Collections.binarySearch(labels, label, BY_SPELLING);
    }

    public Fill label(long id) {
        return labels.get((int) (FIRST_LABEL - id));
    }

    public ColumnRead withPadValue(Fill value) {
        return new ColumnRead(table, column, value, nullValue, pixels, frameSize, labels);
    }

    public ColumnRead withoutFills() {
        return new ColumnRead(table, column, null, null, pixels, frameSize, labels);
    }

    /** Refuses a frame of another size than the camera's others. */
    void requireSize(FrameSize found) {
        requireSize(column.name(), frameSize, found);
    }

    public static void requireSize(String camera, FrameSize frameSize, FrameSize found) {
        if (!found.equals(frameSize)) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "Camera '%s' has frames of %s and of %s pixels. Serve it with a resize in images."
                            .formatted(camera, frameSize, found));
        }
    }

    /** Null unless this is a camera that serves distances. */
    public @Nullable Depth depth() {
        return pixels.depth();
    }

    public ColumnRead withDepth(@Nullable Depth depth) {
        return new ColumnRead(table, column, padValue, nullValue, pixels.withDepth(depth), frameSize, labels);
    }

    /** The size of one of a camera's frames in a batch. */
    public long frameBytes() {
        return pixels.bytes(frameSize);
    }

    /** A frame, or its start, in which every value is a fill's. */
    byte[] filled(int level, int bytes) {
        ByteBuffer frame = ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Depth depth = depth();
        if (depth == null || depth.isColoured()) {
            Arrays.fill(frame.array(), (byte) level);
        } else {
            while (frame.hasRemaining()) {
                depth.put(frame, level);
            }
        }
        return frame.array();
    }

    public ColumnRead withSourceSize(FrameSize size) {
        return new ColumnRead(table, column, padValue, nullValue, pixels, pixels.outputSize(size), labels);
    }

    /** The shape of one served value. It starts with a time axis of {@code steps}, unless that is {@code NO_AXIS}. */
    public List<Integer> shape(int steps) {
        List<Integer> shape = new ArrayList<>(steps == OutputColumn.Stored.NO_AXIS ? List.of() : List.of(steps));
        if (column.isCamera()) {
            shape.addAll(List.of(frameSize.height(), frameSize.width(), depth() == null ? 3 : 1));
        } else if (column.isTensor()) {
            shape.addAll(column.dimensions());
        }
        return shape;
    }
}
