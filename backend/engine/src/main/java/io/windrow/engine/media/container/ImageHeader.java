package io.windrow.engine.media.container;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.ffmpeg.BadMediaException;
import io.windrow.engine.media.ffmpeg.Ffmpeg;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * The size of a still image and the name of FFmpeg's decoder for it, read from the image's header.
 *
 * @param depth set if the image has one channel, of 16 bits or of floats
 */
public record ImageHeader(
        String decoder, FrameSize size, @Nullable Depth depth) {
    private static final int START_BYTES = 32;
    /** A PNG's bit depth and colour type, for 16 bits of grey. */
    private static final int PNG_GREY_16 = 0x1000;

    ImageHeader(String decoder, FrameSize size) {
        this(decoder, size, null);
    }

    public static ImageHeader read(MediaSource.Reader reader, long length) throws IOException {
        byte[] bytes = new byte[START_BYTES];
        reader.readFully(0, bytes, 0, (int) Math.min(length, START_BYTES));
        ByteBuffer start = ByteBuffer.wrap(bytes);
        String text = new String(bytes, ISO_8859_1);
        if (text.startsWith("PNG", 1) && text.startsWith("IHDR", 12)) {
            return new ImageHeader(
                    "png",
                    Ffmpeg.checkedSize(start.getInt(20), start.getInt(16)),
                    start.getChar(24) == PNG_GREY_16 ? Depth.MILLIMETRES : null);
        }
        if (text.startsWith("II*\0") || text.startsWith("MM\0*")) {
            return TiffHeader.read(
                    reader, length, start.order(bytes[0] == 'I' ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN));
        }
        if (start.getChar(0) == 0xFFD8) {
            return new ImageHeader("mjpeg", jpegSize(reader, length));
        }
        start.order(ByteOrder.LITTLE_ENDIAN);
        if (text.startsWith("BM") && start.getInt(14) >= 40) {
            // A negative height means that the top row comes first.
            return new ImageHeader("bmp", Ffmpeg.checkedSize(Math.abs((long) start.getInt(22)), start.getInt(18)));
        }
        if (text.startsWith("RIFF") && text.startsWith("WEBPVP8", 8)) {
            return new ImageHeader("webp", webpSize(text.charAt(15), start));
        }
        throw new BadMediaException("it is not a PNG, JPEG, WebP, TIFF or BMP image. Save it as one of those.");
    }

    private static FrameSize jpegSize(MediaSource.Reader reader, long length) throws IOException {
        byte[] bytes = new byte[9];
        ByteBuffer segment = ByteBuffer.wrap(bytes);
        long position = 2;
        while (position + bytes.length <= length) {
            reader.readFully(position, bytes, 0, bytes.length);
            int marker = segment.getChar(0);
            if (marker < 0xFF00) {
                break;
            }
            boolean isTable = marker == 0xFFC4 || marker == 0xFFC8 || marker == 0xFFCC;
            if ((marker & 0xFFF0) == 0xFFC0 && !isTable) {
                return Ffmpeg.checkedSize(segment.getChar(5), segment.getChar(7));
            }
            boolean isFill = marker == 0xFFFF;
            position += isFill ? 1 : 2 + segment.getChar(2);
        }
        throw BadMediaException.damaged("its JPEG header is cut short or damaged");
    }

    private static FrameSize webpSize(char variant, ByteBuffer start) {
        return switch (variant) {
            case 'X' -> Ffmpeg.checkedSize((start.getInt(27) & 0xFFFFFF) + 1L, (start.getInt(24) & 0xFFFFFF) + 1L);
            case 'L' -> Ffmpeg.checkedSize(((start.getInt(21) >> 14) & 0x3FFF) + 1L, (start.getInt(21) & 0x3FFF) + 1L);
            default -> Ffmpeg.checkedSize(start.getChar(28) & 0x3FFF, start.getChar(26) & 0x3FFF);
        };
    }
}
