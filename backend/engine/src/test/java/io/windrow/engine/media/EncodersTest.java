package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.error.WindrowException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class EncodersTest extends MediaTestBase {
    private static final FrameSize SIZE = new FrameSize(64, 90);

    @ParameterizedTest
    @EnumSource(names = {"H264", "AV1"})
    void encodedVideoGivesBackEveryFrameAtItsTime(VideoCodec codec) {
        MediaSource video = MediaSource.of(NumberedFrames.video(folder.resolve("é x.mp4"), SIZE, 29.97, 0, 11, codec));

        VideoIndex index = reader.examine(video);

        assertThat(index.codec()).isEqualTo(codec);
        assertThat(index.size()).isEqualTo(SIZE);
        assertThat(index.frameCount()).isEqualTo(11);
        assertThat(index.keyframeFor(7)).isEqualTo(4);
        for (int n = 0; n < 11; n++) {
            assertThat(index.seconds(n)).isCloseTo(n / 29.97, within(1e-6));
            byte[] pixels = Pixels.read(reader, new FrameRef(video, n), PixelSettings.NONE);
            assertThat(Pixels.meanDifference(pixels, NumberedFrames.draw(n, SIZE)))
                    .isLessThan(4);
        }
    }

    @Test
    void videoThatCannotBeWrittenIsNamed() {
        assertThatThrownBy(() -> NumberedFrames.video(folder.resolve("absent/a.mp4"), SIZE, 10, 0, 1))
                .isInstanceOf(WindrowException.class)
                .hasMessageContaining("absent/a.mp4");
    }

    @Test
    void pngKeepsEveryByteAndJpegStaysClose() throws IOException {
        FrameSize odd = new FrameSize(33, 101);
        byte[] rgb = NumberedFrames.draw(5, odd);

        byte[] png = Pictures.png(ByteBuffer.wrap(rgb), odd);
        byte[] jpeg = Pictures.jpeg(ByteBuffer.wrap(rgb), odd);

        assertThat(decodedByJava(png)).isEqualTo(rgb);
        assertThat(Pixels.meanDifference(decodedByJava(jpeg), rgb)).isLessThan(2);
    }

    private static byte[] decodedByJava(byte[] encoded) throws IOException {
        var image = ImageIO.read(new ByteArrayInputStream(encoded));
        ByteBuffer rgb = ByteBuffer.allocate(3 * image.getWidth() * image.getHeight());
        for (int pixel : image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth())) {
            rgb.put((byte) (pixel >> 16)).put((byte) (pixel >> 8)).put((byte) pixel);
        }
        return rgb.array();
    }
}
