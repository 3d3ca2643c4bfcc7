package io.windrow.engine.temporal;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.CellCodec;
import io.windrow.engine.job.Progress;
import it.unimi.dsi.fastutil.bytes.ByteArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;

/** A column that is computed for all samples during the pin, and cached in stretches of 4,096 samples. */
record Materialized(CacheFolder cache, String key, OutputColumn.Computed source, int count, CellCodec codec) {
    private static final int STRETCH = 1 << 12;

    void store(Progress progress) {
        for (int first = 0; first < count; first += STRETCH) {
            progress.checkCancelled();
            progress.report(first, count, "samples");
            var unused = stretch(first / STRETCH);
        }
    }

    /** A stretch starts with the offsets of its cells, followed by the encoded cells. */
    private ByteBuffer stretch(int number) {
        return cache.get(key + number, () -> {
            ByteBuffer ends = ByteBuffer.allocate((STRETCH + 1) * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            ByteArrayList cells = new ByteArrayList(ends.array());
            ends.putInt(cells.size());
            for (int sample = number * STRETCH; sample < Math.min(count, (number + 1) * STRETCH); sample++) {
                codec.encode(GenericRow.of(source.values().apply(sample)), 0, cells);
                ends.putInt(cells.size());
            }
            return ByteBuffer.wrap(cells.toByteArray()).put(0, ends.array());
        });
    }

    @Nullable
    Object of(int sample) {
        ByteBuffer stretch = stretch(sample / STRETCH);
        int start = stretch.getInt(sample % STRETCH * Integer.BYTES);
        int end = stretch.getInt((sample % STRETCH + 1) * Integer.BYTES);
        return ((GenericRow) codec.decode(stretch.slice(start, end - start).order(ByteOrder.LITTLE_ENDIAN)))
                .getField(0);
    }
}
