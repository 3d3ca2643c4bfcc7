package io.windrow.engine.media.cache;

import io.windrow.engine.media.FrameSize;
import java.nio.ByteBuffer;
import java.util.Comparator;

/** A frame in the cache and the slot that holds it. The cache's lock guards the fields that change. */
public final class CachedFrame {
    /**
     * Orders frames from the most worth keeping to the least: first by when they are due, then by their last use. Under
     * a shuffle, a frame that was just read is the last to be read again.
     */
    static final Comparator<CachedFrame> BY_WORTH = (one, other) ->
            one.due != other.due ? Long.compare(one.due, other.due) : Long.compare(one.lastUse, other.lastUse);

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

    /** The number of the file that holds the frame. */
    public int segmentNumber() {
        return place.segment().number();
    }

    /** Where the frame starts in that file. */
    public long offset() {
        return (long) place.slot() * place.segment().slotBytes();
    }

    /** The frame's pixels. They are valid only while the frame is leased. */
    public ByteBuffer pixels() {
        return place.segment().read(place.slot(), (int) key.settings().bytes(size));
    }
}
