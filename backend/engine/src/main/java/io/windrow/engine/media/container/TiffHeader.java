package io.windrow.engine.media.container;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Reads the few tags of a TIFF's first picture that give its size and its kind of pixel. */
public final class TiffHeader {
    public static final String DECODER = "tiff";

    private static final int ENTRY_BYTES = 12;
    private static final int SHORT_TYPE = 3;
    private static final int WIDTH = 256;
    private static final int HEIGHT = 257;
    private static final int BITS = 258;
    private static final int CHANNELS = 277;
    private static final int SAMPLE_FORMAT = 339;
    private static final int UNSIGNED = 1;
    private static final int FLOATS = 3;

    private TiffHeader() {}

    /** @param start the file's first bytes, in its byte order */
    static ImageHeader read(MediaSource.Reader reader, long length, ByteBuffer start) throws IOException {
        long directory = Integer.toUnsignedLong(start.getInt(4));
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES).order(start.order());
        Map<Integer, Long> tags = new HashMap<>();
        if (directory + Character.BYTES <= length) {
            reader.readFully(directory, entry.array(), 0, Character.BYTES);
            long end = Math.min(length, directory + Character.BYTES + (long) entry.getChar(0) * ENTRY_BYTES);
            for (long at = directory + Character.BYTES; at + ENTRY_BYTES <= end; at += ENTRY_BYTES) {
                reader.readFully(at, entry.array(), 0, ENTRY_BYTES);
                long value =
                        entry.getChar(2) == SHORT_TYPE ? entry.getChar(8) : Integer.toUnsignedLong(entry.getInt(8));
                tags.put((int) entry.getChar(0), value);
            }
        }
        long bits = tags.getOrDefault(CHANNELS, 1L) == 1 ? tags.getOrDefault(BITS, 1L) : 0;
        long format = tags.getOrDefault(SAMPLE_FORMAT, (long) UNSIGNED);
        return new ImageHeader(
                DECODER,
                Ffmpeg.checkedSize(tags.getOrDefault(HEIGHT, 0L), tags.getOrDefault(WIDTH, 0L)),
                format == FLOATS && bits == Float.SIZE
                        ? Depth.METRES
                        : format == UNSIGNED && bits == Character.SIZE ? Depth.MILLIMETRES : null);
    }
}
