package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Flagged videos against the ffmpeg command, which turns them by itself. */
class OrientationTest extends MediaTestBase {
    private static final FrameSize CODED = new FrameSize(48, 80);

    @ParameterizedTest
    @CsvSource({
        "a.mp4, 90, false, 80, 48",
        "a.mp4, 180, false, 48, 80",
        "a.mov, 270, false, 80, 48",
        "a.mp4, 90, true, 80, 48"
    })
    void markedVideoIsUprightAndAnUnmarkedOneStaysAsCoded(
            String name, int degrees, boolean mirrored, int height, int width) throws IOException {
        Path plain = FfmpegCommand.encode(folder.resolve("plain.mp4"), CODED, 6, "-pix_fmt yuv420p");
        Path flagged = folder.resolve(name);
        FfmpegCommand.run("", plain, "-c copy", flagged);
        FfmpegCommand.flag(flagged, degrees, mirrored);
        Path marked = Files.copy(flagged, folder.resolve("marked-" + name));
        Files.write(marked, UprightMark.after(MediaSource.of(flagged)), StandardOpenOption.APPEND);
        FrameSize upright = new FrameSize(height, width);
        FrameRef frame = new FrameRef(MediaSource.of(marked), 5);

        assertThat(reader.size(frame)).isEqualTo(upright);
        for (var filter : Map.of(
                        "null", PixelSettings.NONE,
                        "crop=20:30:3:11", new PixelSettings(new PixelSettings.Crop(11, 3, 30, 20), null),
                        "crop=20:30:3:11,scale=40:50",
                                new PixelSettings(new PixelSettings.Crop(11, 3, 30, 20), new FrameSize(50, 40)))
                .entrySet()) {
            FrameSize size = filter.getValue().outputSize(upright);
            byte[] expected = FfmpegCommand.decode(marked, size, "-vf format=rgb24," + filter.getKey())
                    .get(5);
            assertThat(Pixels.meanDifference(Pixels.read(reader, frame, filter.getValue()), expected))
                    .as(filter.getKey())
                    .isLessThan(1.5);
        }
        assertThat(Pixels.read(reader, new FrameRef(MediaSource.of(flagged), 5), PixelSettings.NONE))
                .isEqualTo(Pixels.read(reader, new FrameRef(MediaSource.of(plain), 5), PixelSettings.NONE));
    }
}
