package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.cache.TensorCells;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.Pictures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Lays a read plan's columns out as the arrays of one record batch. */
final class BodyLayout {
    private static final int FILL_BYTES = 1 << 16;
    private static final int JPEG_SHRINKAGE = 16;

    private final ColumnCache cache;
    private final @Nullable FrameReader jpegSource;
    private final RecordBody body;
    private final int rows;

    private BodyLayout(ColumnCache cache, @Nullable FrameReader jpegSource, RecordBody body, int rows) {
        this.jpegSource = jpegSource;
        this.cache = cache;
        this.body = body;
        this.rows = rows;
    }

    /**
     * Lays out the rows without decoding their frames. If {@code jpegSource} is given, frames are encoded as JPEG now,
     * because only that gives their sizes.
     *
     * @throws RecordBody.Overflow when the rows cost more than {@code maxCost}
     */
    static RecordBody of(
            List<OutputColumn> plan, int rows, ColumnCache cache, @Nullable FrameReader jpegSource, long maxCost) {
        BodyLayout layout = new BodyLayout(cache, jpegSource, new RecordBody(rows, maxCost), rows);
        WidePlans.load(plan, cache);
        plan.forEach(layout::add);
        return layout.body;
    }

    private void add(OutputColumn output) {
        if (output instanceof OutputColumn.Computed computed) {
            ArrayBuilder builder = ArrayBuilder.of(computed.column(), body, null);
            computed.writer().write(builder, 0, rows);
            builder.finish(body);
        } else if (output instanceof OutputColumn.Mask mask) {
            body.addArray(rows, new BitSet());
            body.addArray((long) rows * mask.steps(), new BitSet());
            body.addBits(mask.bits(), (long) rows * mask.steps());
        } else if (output instanceof OutputColumn.Floats floats) {
            addFloats(floats);
        } else {
            addStored((OutputColumn.Stored) output);
        }
    }

    private void addFloats(OutputColumn.Floats floats) {
        long count = (long) rows * floats.numbersInRow();
        // The doubles are charged beforehand, so that too many rows are split before they are computed.
        body.chargeHeap(count * Double.BYTES);
        PaddedFloats numbers = floats.padded().get();
        body.addArray(rows, new BitSet());
        body.addArray(count, new BitSet());
        body.addBuffer(count * Float.BYTES, (sink, payloads) -> numbers.writeTo(sink, count));
    }

    private void addStored(OutputColumn.Stored stored) {
        ColumnRead read = stored.read();
        Slots slots = new Slots(stored, cache);
        if (!read.shape(stored.steps()).isEmpty()) {
            body.addArray(rows, new BitSet());
        }
        if (read.column().isCamera() && jpegSource != null && read.depth() == null) {
            addJpegs(slots, read, jpegSource);
        } else if (read.column().isCamera()) {
            addFrames(slots, read);
        } else if (read.column().isTensor()) {
            addNumbers(slots, new TensorCells(read.column()));
        } else {
            addValues(slots, ArrayBuilder.of(read.column(), body, read.table().blobs()));
        }
    }

    private void addNumbers(Slots slots, TensorCells layout) {
        long bytes = (long) slots.count() * layout.elements() * layout.elementBytes();
        GrowingBuffer buffer = new GrowingBuffer(body);
        BitSet nulls = slots.putNumbers(layout, buffer.reserve((int) Math.min(bytes, Integer.MAX_VALUE)));
        body.addArray(bytes / layout.elementBytes(), nulls);
        buffer.finish();
    }

    private void addValues(Slots slots, ArrayBuilder builder) {
        for (int slot = 0; slot < slots.count(); slot++) {
            try {
                builder.append(slots.value(slot), 0);
            } catch (ArrayBuilder.BadValue e) {
                throw slots.invalid(slot, String.valueOf(e.getMessage()));
            }
        }
        builder.finish(body);
    }

    private void addJpegs(Slots slots, ColumnRead camera, FrameReader frames) {
        // Charged beforehand, so that rows which do not fit are split before they are encoded.
        body.chargeHeap(slots.count() * camera.frameSize().rgbBytes() / JPEG_SHRINKAGE);
        List<byte[]> files = slots.pictures(frames::map, Pictures::jpeg);
        ByteBuffer ends = ByteBuffer.allocate((files.size() + 1) * Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0);
        long length = 0;
        for (byte[] file : files) {
            length += file.length;
            ends.putInt((int) length);
        }
        body.addArray(files.size(), new BitSet());
        body.addBytes(ends.flip());
        body.addBuffer(length, (sink, payloads) -> {
            for (byte[] file : files) {
                sink.write(ByteBuffer.wrap(file));
            }
        });
    }

    private void addFrames(Slots slots, ColumnRead camera) {
        Depth depth = camera.depth();
        // For each slot: its frame's number among the payloads, or ~level if the frame is filled with one value.
        int[] sources = new int[slots.count()];
        Map<Long, Integer> byRow = new HashMap<>();
        for (int slot = 0; slot < sources.length; slot++) {
            Integer known = byRow.get(slots.identity(slot));
            if (known == null) {
                FrameRequest request = slots.frame(slot);
                known = request == null ? ~slots.level(slot) : body.addFrame(request, camera);
                byRow.put(slots.identity(slot), known);
            }
            sources[slot] = known;
        }
        long bytes = sources.length * camera.frameBytes();
        body.addArray(depth == null ? bytes : bytes / depth.valueBytes(), new BitSet());
        body.addBuffer(bytes, (sink, payloads) -> {
            for (int source : sources) {
                if (source >= 0) {
                    sink.writeFrame(payloads.frames(), source);
                } else {
                    writeLevel(sink, camera, ~source);
                }
            }
        });
    }

    private static void writeLevel(ByteSink sink, ColumnRead camera, int level) throws IOException {
        byte[] fill = camera.filled(level, (int) Math.min(camera.frameBytes(), FILL_BYTES));
        for (long left = camera.frameBytes(); left > 0; left -= fill.length) {
            sink.write(ByteBuffer.wrap(fill, 0, (int) Math.min(left, fill.length)));
        }
    }
}
