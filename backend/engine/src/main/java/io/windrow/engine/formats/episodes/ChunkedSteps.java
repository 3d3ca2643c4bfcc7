package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the steps of an array that is stored as a grid of chunks, as in HDF5 and zarr. */
public final class ChunkedSteps implements StepArray.Reader {
    /** Steps are put together a slab at a time. A chunk of more steps than fit in one is unpacked again for each. */
    private static final long MOST_SLAB_BYTES = Runtime.getRuntime().maxMemory() / 16;

    private final int[] shape;
    private final int[] chunk;
    private final byte[] fill;
    private final ByteOrder order;
    private final Chunks chunks;
    private byte[] slab = new byte[0];
    private long first;
    private int count;

    /** Where the chunks come from. */
    public interface Chunks {
        /** The unpacked chunk that starts at this position, which must have so many bytes. Null if it was never written. */
        byte @Nullable [] at(int[] start, int bytes) throws IOException;
    }

    /** @param fill the bytes of the value that stands where no chunk was written */
    public ChunkedSteps(int[] shape, int[] chunk, byte[] fill, ByteOrder order, Chunks chunks) {
        if (shape.length != chunk.length || IntStream.of(chunk).anyMatch(length -> length < 1)) {
            throw new Damage("its shape %s does not go with chunks of %s"
                    .formatted(Arrays.toString(shape), Arrays.toString(chunk)));
        }
        this.shape = shape;
        this.chunk = chunk;
        this.fill = fill;
        this.order = order;
        this.chunks = chunks;
    }

    @Override
    public ByteBuffer read(long step) throws IOException {
        int stepBytes = Damage.affordable(bytes(shape, 1), "a step");
        if (step < first || step >= first + count) {
            load((int) step, stepBytes);
        }
        return ByteBuffer.wrap(slab, (int) (step - first) * stepBytes, stepBytes)
                .slice()
                .order(order);
    }

    private void load(int step, int stepBytes) throws IOException {
        int chunkBytes = Damage.affordable(bytes(chunk, 0), "a chunk");
        int[] start = new int[shape.length];
        start[0] = step - step % chunk[0];
        long inChunk = Math.min((long) start[0] + chunk[0], shape[0]) - step;
        int steps = (int) Math.max(1, Math.min(inChunk, MOST_SLAB_BYTES / Math.max(1, stepBytes)));
        count = 0;
        if (slab.length < steps * stepBytes) {
            slab = new byte[steps * stepBytes];
        }
        do {
            byte[] values = chunks.at(start.clone(), chunkBytes);
            if (values != null && values.length != chunkBytes) {
                throw new Damage("the chunk at %s has %d bytes, where its shape needs %d"
                        .formatted(Arrays.toString(start), values.length, chunkBytes));
            }
            int chunkStep = chunkBytes / chunk[0];
            for (int each = 0; each < steps; each++) {
                copy(values, start, 1, (step + each - start[0]) * chunkStep, chunkStep, each * stepBytes, stepBytes);
            }
        } while (advance(start));
        first = step;
        count = steps;
    }

    /** Copies the part of a chunk that lies inside the array, from one axis inwards. The sizes are those of these axes. */
    private void copy(byte @Nullable [] values, int[] start, int axis, int from, int fromSize, int to, int toSize) {
        if (Arrays.equals(shape, axis, shape.length, chunk, axis, chunk.length)) {
            put(values, from, to, toSize);
            return;
        }
        int inside = Math.min(chunk[axis], shape[axis] - start[axis]);
        int fromStride = fromSize / chunk[axis];
        int toStride = toSize / shape[axis];
        int offset = to + start[axis] * toStride;
        if (Arrays.equals(shape, axis + 1, shape.length, chunk, axis + 1, chunk.length)) {
            put(values, from, offset, inside * toStride);
            return;
        }
        for (int i = 0; i < inside; i++) {
            copy(values, start, axis + 1, from + i * fromStride, fromStride, offset + i * toStride, toStride);
        }
    }

    private void put(byte @Nullable [] values, int from, int to, int bytes) {
        if (values != null) {
            System.arraycopy(values, from, slab, to, bytes);
            return;
        }
        for (int i = 0; i < bytes; i++) {
            slab[to + i] = fill[i % fill.length];
        }
    }

    /** Moves to the next chunk that has the same steps. */
    private boolean advance(int[] start) {
        for (int axis = shape.length - 1; axis > 0; axis--) {
            if ((long) start[axis] + chunk[axis] < shape[axis]) {
                start[axis] += chunk[axis];
                return true;
            }
            start[axis] = 0;
        }
        return false;
    }

    private double bytes(int[] lengths, int firstAxis) {
        return fill.length
                * StepArray.count(IntStream.of(lengths).skip(firstAxis).boxed().toList());
    }
}
