package io.windrow.engine.media.cache;

import io.windrow.engine.media.FrameSize;
import java.nio.ByteBuffer;
import java.util.Comparator;

/** A slot of the frame cache and what it holds. The cache's lock guards the fields that change. */
public final class CachedFrame {
    /** From the frame most worth keeping to the least. Under a shuffle, one just read is the last to be read again. */
    static final Comparator<CachedFrame> BY_WORTH =
            Comparator.<CachedFrame>comparingLong(frame -> frame.due).thenComparingLong(frame -> frame.lastUse);

    final FrameKey key;
    final FrameSize size;
    final Place place;
    boolean written;
    int leases;
    long due = DueTimes.NEVER;
    long lastUse;

    /** A slot, whether or not it holds a frame. */
    record Place(FrameSegment segment, int slot) {}

    CachedFrame(FrameKey key, FrameSize size, Place place) {
        this.key = key;
        this.size = size;
        this.place = place;
    }

    public FrameSize size() {
        return size;
    }

    /** Valid during a lease. */
    public ByteBuffer pixels() {
        return place.segment().read(place.slot(), (int) size.rgbBytes());
    }
}
