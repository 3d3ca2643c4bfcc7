package io.windrow.engine.media;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.windrow.engine.media.container.VideoProbe;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A few bytes that an import appends to a video to say that Windrow should apply its rotation flag. Videos without the
 * mark are served unrotated, so tables imported earlier keep their pixels. Other readers see the mark as padding, and
 * it follows the video into every copy of the table.
 */
public final class UprightMark {
    private static final byte[] TEXT = "windrow:upright".getBytes(US_ASCII);
    private static final int HEADER_BYTES = 8;
    public static final int BYTES = HEADER_BYTES + TEXT.length;

    /** The id of Matroska's Void element, and the marker of a seven-byte size. */
    private static final long MATROSKA_VOID = 0xEC02L << 48;

    private UprightMark() {}

    /** The bytes to store after this video: a {@code free} box for mp4, a Void element for Matroska. */
    public static byte[] after(MediaSource video) throws IOException {
        ByteBuffer mark = ByteBuffer.allocate(BYTES);
        try (MediaSource.Reader reader = video.open()) {
            if (VideoProbe.isMp4(reader, video.length())) {
                mark.putInt(BYTES).put("free".getBytes(US_ASCII));
            } else {
                mark.putLong(MATROSKA_VOID | TEXT.length);
            }
        }
        return mark.put(TEXT).array();
    }

    public static boolean ends(MediaSource.Reader video, long length) throws IOException {
        if (length <= BYTES) {
            return false;
        }
        byte[] end = new byte[TEXT.length];
        video.readFully(length - end.length, end, 0, end.length);
        return Arrays.equals(end, TEXT);
    }
}
