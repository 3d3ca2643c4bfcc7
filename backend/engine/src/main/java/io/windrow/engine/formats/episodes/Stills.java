package io.windrow.engine.formats.episodes;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import java.nio.ByteBuffer;

/** Recognises encoded pictures among an array's values. */
final class Stills {
    private static final int JPEG_START = 0xFFD8FF;
    private static final long PNG_START = 0x89504E470D0A1A0AL;
    private static final int PNG_BIT_DEPTH_AT = 24;
    private static final int PNG_GREY_16 = 0x1000;

    private Stills() {}

    static boolean isPicture(ByteBuffer value) {
        // A slice reads big-endian.
        return value.remaining() > PNG_BIT_DEPTH_AT + 1
                && (value.slice().getInt() >>> 8 == JPEG_START || value.slice().getLong() == PNG_START);
    }

    static boolean isDeep(ByteBuffer picture) {
        return picture.slice().getLong() == PNG_START && picture.slice().getChar(PNG_BIT_DEPTH_AT) == PNG_GREY_16;
    }

    static FrameSize size(byte[] picture, FrameReader media) {
        try {
            return media.size(FrameRef.still(MediaSource.of(picture)));
        } catch (WindrowException e) {
            throw new Damage("the header of its picture is cut off or damaged");
        }
    }
}
