package io.windrow.engine.quality;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.media.FfmpegCommand;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.media.FrameRequest;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.MediaSource;
import io.windrow.engine.media.MediaTestBase;
import io.windrow.engine.media.PixelSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A camera that films a moving bar, and whose frames 30 to 129 are planted, through a real encoder. */
class StillnessTest extends MediaTestBase {
    private static final FrameSize SIZE = new FrameSize(96, 128);
    private static final int ROWS = 150;

    @ParameterizedTest
    @ValueSource(strings = {"-c:v libx264", "-c:v libx264 -g 2", "-c:v mpeg4"})
    void stuckCameraIsFoundAndALiveOneInAStillSceneIsNot(String encoder) throws IOException {
        Stillness moving = film(encoder, row -> row, row -> row);
        Stillness stuck = film(encoder, StillnessTest::held, StillnessTest::held);
        Stillness stillScene = film(encoder, StillnessTest::held, row -> row);

        var judge = Stillness.judge(List.of(moving, moving, moving, stuck, stillScene), Thresholds.DEFAULTS.settled());

        Rows found = judge.apply(stuck).orElseThrow().rows();
        assertThat(found.first()).isBetween(28L, 40L);
        assertThat(found.last()).isBetween(120L, 131L);
        assertThat(judge.apply(stillScene)).isEmpty();
        assertThat(judge.apply(moving)).isEmpty();
    }

    @Test
    void cameraAtAThirdOfTheTablesRateIsNotStuckInAStillScene() throws IOException {
        Stillness moving = film("-c:v libx264", row -> row / 3, row -> row / 3);
        Stillness stillScene = film("-c:v libx264", row -> held(row) / 3, row -> row / 3);

        var judge = Stillness.judge(List.of(moving, moving, stillScene), Thresholds.DEFAULTS.settled());

        assertThat(stillScene.repeating().movingRows()).isGreaterThan(10);
        assertThat(judge.apply(stillScene)).isEmpty();
    }

    private static int held(int row) {
        return row >= 30 && row < 130 ? 30 : row;
    }

    /** Each row shows the scene of one moment, with the sensor's noise of another. */
    private Stillness film(String encoder, IntUnaryOperator scene, IntUnaryOperator noise) throws IOException {
        Path file = Files.createTempFile(folder, "camera", ".mp4");
        FfmpegCommand.encode(
                file,
                SIZE,
                ROWS,
                row -> picture(scene.applyAsInt(row), noise.applyAsInt(row)),
                encoder + " -pix_fmt yuv420p");
        MediaSource video = MediaSource.of(file);
        List<FrameRequest> frames = IntStream.range(0, ROWS)
                .mapToObj(row -> new FrameRequest(new FrameRef(video, row), PixelSettings.NONE))
                .toList();
        return Stillness.of(reader.inspect(frames, FrameMeasures::of), row -> true);
    }

    /** A faint bar, so that the usual change is small beside the encoder's errors. */
    private static byte[] picture(int scene, int noise) {
        SplittableRandom texture = new SplittableRandom(0);
        Random sensor = new Random(new SplittableRandom(noise).nextLong());
        byte[] rgb = new byte[(int) SIZE.rgbBytes()];
        for (int pixel = 0; pixel < rgb.length / 3; pixel++) {
            boolean isBar = (pixel % SIZE.width() + 3 * scene) % SIZE.width() < 30;
            int level = 80 + texture.nextInt(60) + (isBar ? 12 : 0) + (int) Math.round(6 * sensor.nextGaussian());
            Arrays.fill(rgb, 3 * pixel, 3 * pixel + 3, (byte) level);
        }
        return rgb;
    }
}
