package io.windrow.engine.formats.recordings;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.streams.messages.Struct;
import io.windrow.engine.streams.messages.Undecodable;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the raw pixels of ROS's {@code Image} and Foxglove's {@code RawImage}. */
final class RawPictures {
    private static final Pattern COLOUR = Pattern.compile("(rgb|bgr)(a?)(8|16)");
    private static final Pattern BAYER = Pattern.compile("bayer_(rggb|bggr|gbrg|grbg)(8|16)");
    private static final long MOST_PIXELS = 8192L * 8192;

    private final Struct message;
    private final ByteBuffer data;
    private final FrameSize size;
    private long step;

    /** Reads one channel of one pixel. */
    private interface PixelReader {
        int at(int row, int column, int channel);
    }

    private RawPictures(Struct message, ByteBuffer data) {
        long height = message.whole("height");
        long width = message.whole("width");
        if (height <= 0 || width <= 0 || height > MOST_PIXELS / width) {
            throw new Undecodable("a picture has the size %dx%d".formatted(height, width));
        }
        boolean isBigEndian = message.whole("is_bigendian") > 0 || Objects.equals(message.get("is_bigendian"), true);
        this.message = message;
        this.data = data.duplicate().order(isBigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        this.size = new FrameSize((int) height, (int) width);
    }

    static TopicPictures.Still read(Struct message, ByteBuffer data) {
        // OpenCV's types say nothing of colours, and its own order is blue first.
        return new RawPictures(message, data)
                .read(message.text("encoding")
                        .toLowerCase(Locale.ROOT)
                        .replace("8uc3", "bgr8")
                        .replace("8uc4", "bgra8"));
    }

    private TopicPictures.Still read(String encoding) {
        Matcher colour = COLOUR.matcher(encoding);
        if (colour.matches()) {
            int channels = 3 + colour.group(2).length();
            int bytes = Integer.parseInt(colour.group(3)) / Byte.SIZE;
            boolean isReversed = colour.group(1).equals("bgr");
            requireRows(channels * bytes, size.height());
            return png(
                    3,
                    bytes,
                    (row, column, channel) ->
                            sample(row, column * channels + (isReversed ? 2 - channel : channel), bytes));
        }
        Matcher bayer = BAYER.matcher(encoding);
        if (bayer.matches()) {
            return mosaic(bayer.group(1), Integer.parseInt(bayer.group(2)) / Byte.SIZE);
        }
        return switch (encoding) {
            case "mono8", "8uc1" -> grey(1);
            case "mono16", "16uc1" -> grey(2);
            case "32fc1" -> floats();
            case "yuv422", "uyvy" -> packedYuv(1);
            case "yuv422_yuy2", "yuyv" -> packedYuv(0);
            case "nv12" -> planarYuv(0);
            case "nv21" -> planarYuv(1);
            default ->
                throw new Undecodable("its pictures have the encoding '%s', which Windrow does not know"
                        .formatted(Wording.brief(message.text("encoding"))));
        };
    }

    /** Finds the bytes from one row to the next, which may include padding, and checks that the data holds all rows. */
    private void requireRows(int pixelBytes, long rows) {
        long packed = (long) pixelBytes * size.width();
        step = message.whole("step") > 0 ? message.whole("step") : packed;
        if (step < packed || step > data.limit() || step * (rows - 1) + packed > data.limit()) {
            throw new Undecodable(
                    "a picture of %s has %d bytes in rows of %d, which is too few".formatted(size, data.limit(), step));
        }
    }

    private int sample(int row, int position, int bytes) {
        int at = (int) step * row + position * bytes;
        return bytes == 1 ? Byte.toUnsignedInt(data.get(at)) : data.getChar(at);
    }

    private TopicPictures.Still grey(int bytes) {
        requireRows(bytes, size.height());
        return png(1, bytes, (row, column, channel) -> sample(row, column, bytes));
    }

    private TopicPictures.Still floats() {
        requireRows(Float.BYTES, size.height());
        return new TopicPictures.Still(
                size,
                Depth.METRES,
                () -> {
                    float[] values = new float[size.height() * size.width()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = data.getFloat((int) step * (i / size.width()) + i % size.width() * Float.BYTES);
                    }
                    return Pictures.depth(values, size, true);
                },
                false);
    }

    /** A pixel keeps the colour that it measured, and takes each other one as the mean of its neighbours that did. */
    private TopicPictures.Still mosaic(String pattern, int bytes) {
        requireRows(bytes, size.height());
        int[] channelAt = pattern.chars().map("rgb"::indexOf).toArray();
        return png(3, bytes, (row, column, channel) -> {
            int reach = channelAt[row % 2 * 2 + column % 2] == channel ? 0 : 1;
            int sum = 0;
            int count = 0;
            for (int y = Math.max(0, row - reach); y <= Math.min(size.height() - 1, row + reach); y++) {
                for (int x = Math.max(0, column - reach); x <= Math.min(size.width() - 1, column + reach); x++) {
                    if (channelAt[y % 2 * 2 + x % 2] == channel) {
                        sum += sample(y, x, bytes);
                        count++;
                    }
                }
            }
            return (sum + count / 2) / Math.max(1, count);
        });
    }

    /** Two pixels share four bytes, of which the first or the second is the first pixel's brightness. */
    private TopicPictures.Still packedYuv(int firstLuma) {
        requireEvenWidth();
        requireRows(2, size.height());
        return png(3, 1, (row, column, channel) -> {
            int chroma = column / 2 * 4 + 1 - firstLuma;
            return colourOf(
                    sample(row, 2 * column + firstLuma, 1),
                    sample(row, chroma, 1),
                    sample(row, chroma + 2, 1),
                    channel);
        });
    }

    /** A plane of brightness, and below it one of chroma pairs at half the size. */
    private TopicPictures.Still planarYuv(int blueAt) {
        requireEvenWidth();
        requireRows(1, size.height() + (size.height() + 1L) / 2);
        return png(3, 1, (row, column, channel) -> {
            int chromaRow = size.height() + row / 2;
            int pair = column / 2 * 2;
            return colourOf(
                    sample(row, column, 1),
                    sample(chromaRow, pair + blueAt, 1),
                    sample(chromaRow, pair + 1 - blueAt, 1),
                    channel);
        });
    }

    private void requireEvenWidth() {
        if (size.width() % 2 != 0) {
            throw new Undecodable("a YUV picture has the odd width " + size.width());
        }
    }

    /** BT.601 with limited range, as ROS's cv_bridge converts it. */
    private static int colourOf(int y, int u, int v, int channel) {
        double chroma = channel == 0
                ? 1.596 * (v - 128)
                : channel == 1 ? -0.813 * (v - 128) - 0.391 * (u - 128) : 2.018 * (u - 128);
        return (int) Math.max(0, Math.min(255, Math.round(1.164 * Math.max(0, y - 16) + chroma)));
    }

    private TopicPictures.Still png(int channels, int bytes, PixelReader pixels) {
        int length = Damage.affordable((double) size.height() * size.width() * channels * bytes, "a picture");
        return new TopicPictures.Still(
                size,
                channels == 1 && bytes == 2 ? Depth.MILLIMETRES : null,
                () -> {
                    byte[] samples = new byte[length];
                    int at = 0;
                    for (int row = 0; row < size.height(); row++) {
                        for (int column = 0; column < size.width(); column++) {
                            for (int channel = 0; channel < channels; channel++) {
                                int value = pixels.at(row, column, channel);
                                if (bytes == 2) {
                                    samples[at++] = (byte) (value >> Byte.SIZE);
                                }
                                samples[at++] = (byte) value;
                            }
                        }
                    }
                    return Pictures.png(ByteBuffer.wrap(samples), size, channels, bytes * Byte.SIZE);
                },
                false);
    }
}
