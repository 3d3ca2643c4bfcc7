package io.windrow.engine.batch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Float32 numbers in runs of {@code stride}. Each run has the next {@code width} of the values, and then zeros. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record PaddedFloats(double[] values, int width, int stride) {
    private static final int FLOATS_AT_ONCE = 8192;

    /** Rounds all {@code count} numbers through one small buffer, since the whole would be most of a batch's garbage. */
    void writeTo(ByteSink sink, long count) throws IOException {
        float[] runs =
                new float[(int) Math.min(count, (long) Math.max(1, FLOATS_AT_ONCE / Math.max(1, stride)) * stride)];
        ByteBuffer bytes = ByteBuffer.allocate(runs.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        int next = 0;
        for (long left = count; left > 0; left -= runs.length) {
            int length = (int) Math.min(left, runs.length);
            next = round(next, runs, length);
            bytes.clear().asFloatBuffer().put(runs, 0, length);
            sink.write(bytes.limit(length * Float.BYTES));
        }
    }

    private int round(int first, float[] runs, int length) {
        int next = first;
        for (int run = 0; run < length; run += stride) {
            for (int i = 0; i < width; i++) {
                runs[run + i] = (float) values[next++];
            }
        }
        return next;
    }
}
