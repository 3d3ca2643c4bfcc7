package io.windrow.engine.media.decode;

import io.windrow.engine.media.VideoCodec;
import io.windrow.engine.media.container.StreamFormat;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.jspecify.annotations.Nullable;

/** Turns the packets of one {@link StreamFormat} into pictures, on the calling thread. */
public interface VideoDecoder extends AutoCloseable {
    /** The one place that chooses an implementation for a codec. */
    static VideoDecoder open(StreamFormat format, @Nullable Dav1dLibrary dav1d) {
        return dav1d != null && format.codec() == VideoCodec.AV1
                ? new Dav1dDecoder(dav1d, format)
                : FfmpegDecoder.forVideo(format);
    }

    /**
     * Decodes a packet, and passes on the pictures that are ready, which may be those of earlier packets.
     *
     * @return false if the packet is invalid
     */
    boolean decode(int packet, byte[] bytes, int offset, int length, Output output);

    /** Passes on the pictures that were held back. The next packet must be a keyframe, of any video. */
    void finish(Output output);

    @Override
    void close();

    /** Takes a picture, which is valid during the call, with the number of the packet that it came from. */
    interface Output {
        void accept(int packet, AVFrame picture);
    }
}
