package io.windrow.engine.formats.recordings;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.PixelSettings;
import io.windrow.engine.streams.messages.Undecodable;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** Reads the pictures of {@code CompressedImage}, and of ROS's {@code compressedDepth}, which puts a header before them. */
final class CompressedPictures {
    private static final int DEPTH_HEADER_BYTES = 12;
    private static final int PNG_START = 0x89504E47;

    private CompressedPictures() {}

    static TopicPictures.Still read(String format, ByteBuffer data, FrameReader media) {
        // Some publishers name the format and leave its header out.
        boolean hasHeader =
                format.contains("compresseddepth") && data.limit() > DEPTH_HEADER_BYTES && data.getInt(0) != PNG_START;
        int start = hasHeader ? DEPTH_HEADER_BYTES : 0;
        byte[] file = new byte[data.limit() - start];
        data.get(start, file);
        if (hasHeader && format.contains("rvl")) {
            RvlDepth depth = RvlDepth.of(file);
            return fromCodes(format, data, depth.values(), depth.size());
        }
        try {
            FrameRef picture = FrameRef.still(MediaSource.of(file));
            FrameSize size = media.size(picture);
            if (hasHeader && format.startsWith("32fc1")) {
                var unused = Damage.affordable((double) Float.BYTES * size.height() * size.width(), "a picture");
                FrameRequest codes = new FrameRequest(picture, PixelSettings.NONE.withDepth(Depth.MILLIMETRES));
                return fromCodes(
                        format,
                        data,
                        media.inspect(List.of(codes), (pixels, unusedSize) -> Depth.MILLIMETRES.values(pixels))
                                .get(0),
                        size);
            }
            return new TopicPictures.Still(size, media.depth(picture.source()), () -> file, true);
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.INVALID_MEDIA) {
                throw e;
            }
            throw new Undecodable("their pictures, of format '%s', are no sound JPEG, PNG, WebP, TIFF or BMP"
                    .formatted(Wording.brief(format)));
        }
    }

    /** Floats travel as codes of the inverse distance, with the two numbers that undo that in the header. */
    private static TopicPictures.Still fromCodes(String format, ByteBuffer header, float[] values, FrameSize size) {
        boolean isFloat = format.startsWith("32fc1");
        ByteBuffer numbers = header.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        float scale = numbers.getFloat(Integer.BYTES);
        float offset = numbers.getFloat(Integer.BYTES + Float.BYTES);
        for (int i = 0; isFloat && i < values.length; i++) {
            values[i] = values[i] == 0 ? Float.NaN : scale / (values[i] - offset);
        }
        return new TopicPictures.Still(
                size, isFloat ? Depth.METRES : Depth.MILLIMETRES, () -> Pictures.depth(values, size, isFloat), false);
    }
}
