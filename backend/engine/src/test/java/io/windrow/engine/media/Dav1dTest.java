package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.Needs;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs against the machine's dav1d, or the one that the property {@code dav1d} names. */
class Dav1dTest {
    private static final FrameSize SIZE = new FrameSize(66, 100);
    private static final int FRAMES = 9;
    private static final String AV1 = "-c:v libaom-av1 -cpu-used 8 -g 4 ";
    private static final Dav1d DAV1D =
            System.getProperty("dav1d") != null ? Dav1d.load(System.getProperty("dav1d")) : Dav1d.find();
    private static final FrameReader WITH_DAV1D = new FrameReader(1, IndexStore.NONE, FrameCache.OFF, DAV1D);
    private static final FrameReader WITH_LIBAOM = new FrameReader(1);

    @TempDir
    Path folder;

    @BeforeEach
    void requireDav1d() {
        Needs.require(DAV1D != null, "dav1d", "Install Debian's ffmpeg, which brings it.");
    }

    @AfterAll
    static void closeReaders() {
        WITH_DAV1D.close();
        WITH_LIBAOM.close();
        assertThat(WITH_DAV1D.counters().openDecoders()).isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-pix_fmt yuv420p",
                "-pix_fmt yuv420p -color_range pc -colorspace bt709",
                "-pix_fmt yuv420p -denoise-noise-level 30",
                "-pix_fmt yuv420p10le -colorspace bt2020nc",
                "-pix_fmt yuv422p12le",
                "-pix_fmt yuv444p",
                "-pix_fmt gbrp",
                "-pix_fmt gray"
            })
    void givesTheBytesThatLibaomGives(String options) throws IOException {
        MediaSource video = MediaSource.of(FfmpegCommand.encode(folder.resolve("a.mp4"), SIZE, FRAMES, AV1 + options));

        for (int ordinal : new int[] {7, 0, 8, 3, 4, 1}) {
            FrameRef frame = new FrameRef(video, ordinal);
            byte[] pixels = Pixels.read(WITH_DAV1D, frame, PixelSettings.NONE);
            assertThat(NumberedFrames.numberIn(ByteBuffer.wrap(pixels), SIZE)).isEqualTo(ordinal);
            assertThat(pixels).isEqualTo(Pixels.read(WITH_LIBAOM, frame, PixelSettings.NONE));
        }
    }

    @Test
    void damagedPacketIsAnErrorAndLeavesOtherGopsReadable() throws IOException {
        byte[] bytes = Files.readAllBytes(
                FfmpegCommand.encode(folder.resolve("a.mp4"), SIZE, FRAMES, AV1 + "-pix_fmt yuv420p"));
        VideoIndex index = WITH_DAV1D.index(MediaSource.of(bytes.clone()));
        int start = (int) index.packets().offset(index.packetOf(4));
        Arrays.fill(bytes, start, start + index.packets().size(index.packetOf(4)), (byte) 0xff);
        MediaSource video = MediaSource.of(bytes);

        assertThatThrownBy(() -> Pixels.read(WITH_DAV1D, new FrameRef(video, 5), PixelSettings.NONE))
                .hasMessageContaining("does not decode");
        assertThat(NumberedFrames.numberIn(
                        ByteBuffer.wrap(Pixels.read(WITH_DAV1D, new FrameRef(video, 8), PixelSettings.NONE)), SIZE))
                .isEqualTo(8);
    }

    @Test
    void fileThatIsNoDav1dIsRefused() {
        assertThatThrownBy(() -> Dav1d.load(folder.resolve("absent.so").toString()))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("absent.so");
    }
}
