package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.media.PixelSettings.Crop;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Frames against those of the ffmpeg command. */
class PixelsTest extends MediaTestBase {
    private static final FrameSize SIZE = new FrameSize(64, 128);

    /** Builds of swscale, and its paths for different CPUs, round differently. */
    private static final double TOLERANCE = 1.0;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        b_frames.mp4   | -pix_fmt yuv420p -g 25 -bf 3 -x264-params b-adapt=0:scenecut=0
        open_gop.mp4   | -pix_fmt yuv420p -g 8 -bf 3 -x264-params open-gop=1:b-adapt=0:scenecut=0
        refresh.mp4    | -pix_fmt yuv420p -g 8 -x264-params intra-refresh=1
        fragments.mp4  | -pix_fmt yuv420p -g 7 -bf 2 -movflags frag_keyframe+empty_moov
        sound.mp4      | -f lavfi -i sine=d=3 -pix_fmt yuv420p -g 9 -movflags faststart
        444.mp4        | -pix_fmt yuv444p
        10_bit.mp4     | -pix_fmt yuv420p10le
        full_range.mp4 | -pix_fmt yuvj420p
        bt709.mp4      | -pix_fmt yuv420p -vf scale=out_color_matrix=bt709 -colorspace bt709
        h264.mkv       | -pix_fmt yuv420p -g 9 -bf 2
        hevc.mp4       | -pix_fmt yuv420p -c:v libx265 -x265-params keyint=8:b-adapt=0:bframes=3:log-level=none
        av1.mp4        | -pix_fmt yuv420p -c:v libaom-av1 -cpu-used 8 -g 16
        mpeg4.mp4      | -c:v mpeg4 -g 9 -bf 2 -q:v 3
        vp9.mp4        | -pix_fmt yuv420p -c:v libvpx-vp9 -g 12
        vp9.webm       | -pix_fmt yuv420p -c:v libvpx-vp9 -g 12 -color_range pc -vf scale=out_range=pc
        mjpeg.mov      | -c:v mjpeg -pix_fmt yuvj422p
        """)
    void everyFrameMatchesFfmpegAloneAndInAnyBatch(String name, String options) throws IOException {
        Path file = FfmpegCommand.encode(folder.resolve(name), SIZE, 30, options);

        assertMatchesFfmpeg(file, 0, 30);
    }

    @Test
    void framesCutByAnEditListAreNotCounted() throws IOException {
        Path whole = FfmpegCommand.encode(folder.resolve("whole.mp4"), SIZE, 30, "-pix_fmt yuv420p -g 12 -bf 2");
        Path cut = folder.resolve("cut.mp4");
        FfmpegCommand.run("-ss 0.5", whole, "-c copy", cut);

        assertMatchesFfmpeg(cut, 5, 25);
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 424, 426, 534})
    void theLastPixelsOfEveryRowAreWritten(int width) {
        FrameSize size = new FrameSize(16, width);
        MediaSource video = MediaSource.of(NumberedFrames.video(folder.resolve("a.mp4"), size, 10, 0, 1));

        byte[] pixels = Pixels.read(reader, new FrameRef(video, 0), PixelSettings.NONE);

        Crop edge = new Crop(0, width - 2, 16, 2);
        assertThat(Pixels.meanDifference(cut(pixels, size, edge), cut(NumberedFrames.draw(0, size), size, edge)))
                .isLessThan(10);
    }

    @Test
    void cropIsThosePixelsOfTheWholeFrameAndComesBeforeTheResize() throws IOException {
        Path file = NumberedFrames.video(folder.resolve("a.mp4"), SIZE, 10, 77, 1);
        FrameRef frame = new FrameRef(MediaSource.of(file), 0);
        Crop crop = new Crop(7, 33, 41, 71);
        FrameSize small = new FrameSize(20, 30);
        byte[] expected = cut(Pixels.read(reader, frame, PixelSettings.NONE), SIZE, crop);

        assertThat(Pixels.read(reader, frame, new PixelSettings(crop, null))).isEqualTo(expected);
        assertThat(Pixels.read(reader, frame, new PixelSettings(crop, crop.size())))
                .isEqualTo(expected);
        byte[] reference = FfmpegCommand.decode(file, small, "-vf format=rgb24,crop=71:41:33:7,scale=30:20")
                .get(0);
        assertThat(Pixels.meanDifference(Pixels.read(reader, frame, new PixelSettings(crop, small)), reference))
                .isLessThan(2);
        assertThatThrownBy(() -> reader.read(List.of(frame), new PixelSettings(new Crop(1, 0, 64, 1), null)))
                .hasMessageContaining("[1, 0, 64, 1] does not fit the 64x128 frames");
    }

    @Test
    void resizingAveragesDetailInsteadOfSamplingIt() {
        byte[] stripes = new byte[(int) SIZE.rgbBytes()];
        for (int i = 0; i < stripes.length; i++) {
            stripes[i] = (byte) (i / 3 % 4 == 0 ? 240 : 0);
        }
        FrameRef image = FrameRef.still(MediaSource.of(Pictures.png(ByteBuffer.wrap(stripes), SIZE)));

        byte[] small = Pixels.read(reader, image, new PixelSettings(null, new FrameSize(8, 16)));

        byte[] grey = new byte[small.length];
        Arrays.fill(grey, (byte) 60);
        assertThat(Pixels.meanDifference(small, grey)).isLessThan(3);
    }

    @ParameterizedTest
    @CsvSource({
        "png, rgb24",
        "png, rgba",
        "png, gray",
        "png, ya8",
        "png, pal8",
        "png, rgb48be",
        "png, gray16be",
        "png, monob",
        "jpg, yuvj420p",
        "jpg, yuvj444p",
        "bmp, bgr24",
        "webp, yuv420p",
        "webp, bgra -lossless 1"
    })
    void stillImagesMatchFfmpeg(String extension, String format) throws IOException {
        FrameSize size = new FrameSize(34, 64);
        Path file = FfmpegCommand.encode(folder.resolve("a." + extension), size, 1, "-pix_fmt " + format);
        FrameRef image = FrameRef.still(MediaSource.of(Files.readAllBytes(file)));

        assertThat(reader.size(image)).isEqualTo(size);
        byte[] reference = FfmpegCommand.decode(file, size, "").get(0);
        assertThat(Pixels.meanDifference(Pixels.read(reader, image, PixelSettings.NONE), reference))
                .isLessThan(TOLERANCE);
    }

    private void assertMatchesFfmpeg(Path file, int firstNumber, int count) throws IOException {
        List<byte[]> reference = FfmpegCommand.decode(file, SIZE, "");
        MediaSource video = MediaSource.of(file);
        assertThat(reader.index(video).frameCount()).isEqualTo(count).isEqualTo(reference.size());
        List<FrameRef> shuffled = new ArrayList<>(
                IntStream.range(0, count).mapToObj(n -> new FrameRef(video, n)).toList());
        Collections.shuffle(shuffled, new Random(1));
        try (DecodedFrames batch = reader.read(shuffled, PixelSettings.NONE)) {
            for (int i = 0; i < count; i++) {
                int ordinal = shuffled.get(i).ordinal();
                byte[] alone = Pixels.read(reader, shuffled.get(i), PixelSettings.NONE);
                assertThat(NumberedFrames.numberIn(batch.frame(i), SIZE)).isEqualTo(firstNumber + ordinal);
                assertThat(Arrays.mismatch(Pixels.copy(batch.frame(i)), alone)).isEqualTo(-1);
                assertThat(Pixels.meanDifference(alone, reference.get(ordinal))).isLessThan(TOLERANCE);
            }
        }
    }

    private static byte[] cut(byte[] rgb, FrameSize size, Crop crop) {
        ByteBuffer part = ByteBuffer.allocate((int) crop.size().rgbBytes());
        for (int row = crop.top(); row < crop.top() + crop.height(); row++) {
            part.put(rgb, 3 * (row * size.width() + crop.left()), 3 * crop.width());
        }
        return part.array();
    }
}
