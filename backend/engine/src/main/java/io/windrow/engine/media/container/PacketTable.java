package io.windrow.engine.media.container;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** A video's packets in decoding order. It is filled once and then only read. */
public final class PacketTable {
    static final int KEYFRAME = 1;

    /** Cut by an edit list: later frames may need it, but it is not shown. */
    static final int HIDDEN = 2;

    public static final int BYTES_PER_PACKET = 2 * Long.BYTES + Integer.BYTES + 1;

    private static final int DEEPEST_REORDER = 16;

    private long[] offsets;
    private long[] ticks;
    private int[] sizes;
    private byte[] flags;
    private int count;

    PacketTable(int capacity) {
        offsets = new long[capacity];
        ticks = new long[capacity];
        sizes = new int[capacity];
        flags = new byte[capacity];
    }

    public static PacketTable read(ByteBuffer input) {
        int count = input.remaining() / BYTES_PER_PACKET;
        PacketTable table = new PacketTable(count);
        for (int packet = 0; packet < count; packet++) {
            table.add(input.getLong(), input.getInt(), input.getLong(), input.get());
        }
        return table;
    }

    public void write(ByteBuffer output) {
        for (int packet = 0; packet < count; packet++) {
            output.putLong(offsets[packet])
                    .putInt(sizes[packet])
                    .putLong(ticks[packet])
                    .put(flags[packet]);
        }
    }

    void add(long offset, int size, long presentationTicks, int packetFlags) {
        if (count == offsets.length) {
            int capacity = 2 * count + 1;
            offsets = Arrays.copyOf(offsets, capacity);
            ticks = Arrays.copyOf(ticks, capacity);
            sizes = Arrays.copyOf(sizes, capacity);
            flags = Arrays.copyOf(flags, capacity);
        }
        offsets[count] = offset;
        sizes[count] = size;
        ticks[count] = presentationTicks;
        flags[count] = (byte) packetFlags;
        count++;
    }

    public int count() {
        return count;
    }

    public long offset(int packet) {
        return offsets[packet];
    }

    public int size(int packet) {
        return sizes[packet];
    }

    /** The presentation time, in the stream's time base. */
    public long ticks(int packet) {
        return ticks[packet];
    }

    public boolean isKeyframe(int packet) {
        return (flags[packet] & KEYFRAME) != 0;
    }

    public boolean isHidden(int packet) {
        return (flags[packet] & HIDDEN) != 0;
    }

    int reorderDepth() {
        int deepest = 0;
        for (int packet = 1; packet < count; packet++) {
            int depth = 0;
            for (int earlier = Math.max(0, packet - DEEPEST_REORDER); earlier < packet; earlier++) {
                if (ticks[earlier] > ticks[packet]) {
                    depth++;
                }
            }
            deepest = Math.max(deepest, depth);
        }
        return deepest;
    }
}
