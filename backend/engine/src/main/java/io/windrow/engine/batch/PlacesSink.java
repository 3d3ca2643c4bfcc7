package io.windrow.engine.batch;

import io.windrow.engine.media.DecodedFrames;
import io.windrow.engine.media.FrameLeases;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes a stream with the place of each cached frame instead of its pixels, for a trainer that can read the cache's
 * files. It is a series of pieces, each led by a number. Above 0, so many bytes follow. Below 0, so many places follow,
 * each a segment, an offset and a length. 0 is the end. All numbers have 64 bits, and are little-endian.
 */
public final class PlacesSink implements ByteSink {
    private static final int PENDING_BYTES = 1 << 15;
    private static final int PLACE_BYTES = 3 * Long.BYTES;

    private final ByteSink out;
    private final FrameLeases.Lease lease;
    /** Small writes are joined into one piece, since each piece costs the trainer a few calls. */
    private final ByteBuffer pending = ByteBuffer.allocate(PENDING_BYTES).order(ByteOrder.LITTLE_ENDIAN);

    private boolean holdsPlaces;

    public PlacesSink(ByteSink out, FrameLeases.Lease lease) {
        this.out = out;
        this.lease = lease;
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
        if (holdsPlaces || bytes.remaining() > pending.remaining()) {
            flush();
        }
        if (bytes.remaining() > pending.remaining()) {
            writeNumber(bytes.remaining());
            out.write(bytes);
        } else {
            pending.put(bytes);
        }
    }

    @Override
    public void writeFrame(DecodedFrames frames, int number) throws IOException {
        FrameLeases.Place place = frames.share(number, lease);
        if (place == null) {
            write(frames.frame(number));
            return;
        }
        if (!holdsPlaces || pending.remaining() < PLACE_BYTES) {
            flush();
        }
        holdsPlaces = true;
        pending.putLong(place.segment()).putLong(place.offset()).putLong(place.length());
    }

    /** Ends the stream. */
    public void finish() throws IOException {
        flush();
        writeNumber(0);
    }

    private void flush() throws IOException {
        if (pending.position() > 0) {
            writeNumber(holdsPlaces ? -pending.position() / PLACE_BYTES : pending.position());
            out.write(pending.flip());
        }
        pending.clear();
        holdsPlaces = false;
    }

    private void writeNumber(long number) throws IOException {
        out.write(ByteBuffer.allocate(Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(number)
                .flip());
    }
}
