package io.windrow.engine.media.container;

import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.VideoCodec;
import java.nio.ByteBuffer;

/**
 * Everything that is needed to open a decoder. Videos with equal formats share decoders.
 *
 * @param colourRange the container's {@code AVColorRange}, which holds unless the stream has its own
 * @param colourMatrix the same for {@code AVColorSpace}
 * @param reorderDepth how many frames can be decoded before one that is shown ahead of them
 * @param extradata the codec's set-up bytes, in a buffer because buffers are equal by content
 */
public record StreamFormat(
        VideoCodec codec, FrameSize size, int colourRange, int colourMatrix, int reorderDepth, ByteBuffer extradata) {
    public byte[] extradataBytes() {
        byte[] bytes = new byte[extradata.remaining()];
        extradata.duplicate().get(bytes);
        return bytes;
    }
}
