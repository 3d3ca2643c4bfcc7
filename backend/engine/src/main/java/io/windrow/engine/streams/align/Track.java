package io.windrow.engine.streams.align;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.streams.catalog.Span;
import io.windrow.engine.value.Searches;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.apache.commons.io.output.DeferredFileOutputStream;

/**
 * One source's messages in one recording, in order of time and with its latency taken off. It is a view of a cached file:
 * the values as they arrived, then each message's time and place in order of time, then their number.
 */
public final class Track {
    /** Part of the cache key. Raise it when the layout changes. */
    static final int FORMAT = 1;

    private static final int ENTRY_BYTES = Long.BYTES + 2 * Integer.BYTES;

    private final ByteBuffer bytes;
    private final long latency;
    private final int count;
    private final int entries;

    Track(ByteBuffer bytes, long latency) {
        this.bytes = bytes;
        this.latency = latency;
        this.count = bytes.limit() == 0 ? 0 : bytes.getInt(bytes.limit() - Integer.BYTES);
        this.entries = bytes.limit() - Integer.BYTES - count * ENTRY_BYTES;
    }

    public int count() {
        return count;
    }

    public long time(int message) {
        return bytes.getLong(entries + message * ENTRY_BYTES) - latency;
    }

    /** The track must not be empty. */
    public Span span() {
        return new Span(time(0), time(count - 1));
    }

    /** The last message at or before a time, or -1. */
    public int lastAtMost(long time) {
        return Searches.lastAtMost(count, this::time, time);
    }

    public double number(int message, int position) {
        return bytes.getDouble(start(message) + position * Double.BYTES);
    }

    public byte[] value(int message) {
        byte[] value = new byte[bytes.getInt(entries + message * ENTRY_BYTES + Long.BYTES + Integer.BYTES)];
        bytes.get(start(message), value);
        return value;
    }

    String text(int message) {
        return new String(value(message), UTF_8);
    }

    private int start(int message) {
        return bytes.getInt(entries + message * ENTRY_BYTES + Long.BYTES);
    }

    /** Takes messages in the order of their file. Only their times stay in memory once the values are many. */
    static final class Builder implements Closeable {
        private static final int BYTES_IN_MEMORY = 4 << 20;

        private final LongArrayList times = new LongArrayList();
        private final IntArrayList starts = IntArrayList.of(0);
        private final Path scratch;
        private final DeferredFileOutputStream spill;
        private final OutputStream values;

        Builder(Path scratch) {
            this.scratch = scratch;
            this.spill = DeferredFileOutputStream.builder()
                    .setThreshold(BYTES_IN_MEMORY)
                    .setOutputFile(scratch)
                    .get();
            this.values = new BufferedOutputStream(spill);
        }

        /** False if the track would be too large for one file. */
        boolean add(long time, byte[] value) throws IOException {
            long end = (long) starts.topInt() + value.length;
            times.add(time);
            starts.add((int) end);
            values.write(value);
            return end + (starts.size() + 1L) * ENTRY_BYTES < Integer.MAX_VALUE;
        }

        /** Of messages with one time, only the last in the file is kept. */
        void writeTo(OutputStream out) throws IOException {
            values.close();
            spill.writeTo(out);
            int[] order = IntStream.range(0, times.size()).toArray();
            IntArrays.mergeSort(order, (a, b) -> Long.compare(times.getLong(a), times.getLong(b)));
            ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
            int kept = 0;
            for (int i = 0; i < order.length; i++) {
                int message = order[i];
                if (i + 1 == order.length || times.getLong(order[i + 1]) != times.getLong(message)) {
                    entry.clear().putLong(times.getLong(message)).putInt(starts.getInt(message));
                    out.write(entry.putInt(starts.getInt(message + 1) - starts.getInt(message))
                            .array());
                    kept++;
                }
            }
            out.write(entry.putInt(0, kept).array(), 0, Integer.BYTES);
        }

        @Override
        public void close() throws IOException {
            values.close();
            Files.deleteIfExists(scratch);
        }
    }
}
