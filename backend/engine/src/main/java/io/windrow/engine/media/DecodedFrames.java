package io.windrow.engine.media;

import io.windrow.engine.media.read.FrameSlot;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A batch's pictures, in the order they were asked for. Their memory is leased until this is closed. */
public final class DecodedFrames implements AutoCloseable {
    public static final DecodedFrames NONE = new DecodedFrames(List.of());

    private final List<FrameSlot> slots;

    DecodedFrames(List<FrameSlot> slots) {
        this.slots = slots;
    }

    public int count() {
        return slots.size();
    }

    /** Tightly packed RGB rows, in a new read-only view of native memory that must not be touched after closing. */
    public ByteBuffer frame(int request) {
        return slots.get(request).pixels();
    }

    /** Adds a picture to a lease, and says where the cache has it. Null if the cache does not. */
    public FrameLeases.@Nullable Place share(int request, FrameLeases.Lease lease) {
        return lease.add(slots.get(request).key());
    }

    /** The size after the crop and the resize. */
    public FrameSize size(int request) {
        return slots.get(request).size();
    }

    @Override
    public synchronized void close() {
        slots.forEach(FrameSlot::release);
    }
}
