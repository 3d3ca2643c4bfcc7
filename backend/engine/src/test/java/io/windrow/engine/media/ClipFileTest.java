package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClipFileTest extends MediaTestBase {
    private static final FrameSize SIZE = new FrameSize(64, 64);

    private static List<FrameRequest> run(MediaSource video, int first, int count) {
        return IntStream.range(first, first + count)
                .mapToObj(ordinal -> new FrameRequest(new FrameRef(video, ordinal), PixelSettings.NONE))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-c:v libx264 -g 8 -bf 0",
                "-c:v libx264 -g 8 -bf 3 -x264-params b-adapt=0:scenecut=0",
                "-c:v libx264 -g 8 -bf 3 -x264-params open-gop=1:b-adapt=0:scenecut=0",
                "-c:v libx265 -x265-params keyint=8:log-level=none",
                "-c:v libaom-av1 -g 8 -cpu-used 8",
                "-c:v mpeg4 -g 8 -bf 2"
            })
    void copiedFramesAreTheSameInFfmpegWhereverTheCutsAre(String options) throws IOException {
        Path source = FfmpegCommand.encode(folder.resolve("source.mp4"), SIZE, 30, options + " -pix_fmt yuv420p");
        List<byte[]> expected = FfmpegCommand.decode(source, SIZE, "");
        MediaSource video = MediaSource.of(source);
        Clip opening = Clip.of(run(video, 2, 3), reader).orElseThrow();
        for (int[] cut : new int[][] {{0, 30}, {6, 1}, {8, 8}, {14, 9}, {19, 11}}) {
            Clip clip = Clip.of(run(video, cut[0], cut[1]), reader).orElseThrow();
            Path copy = folder.resolve("copy.mp4");
            int start;
            try (ClipFile file = new ClipFile(copy, 10, clip)) {
                if (file.canTake(opening)) {
                    assertThat(file.add(opening)).isEqualTo(2);
                }
                start = (int) file.add(clip);
                file.finish();
            }
            assertThat(FfmpegCommand.decode(copy, SIZE, "").subList(start, start + cut[1]))
                    .containsExactlyElementsOf(expected.subList(cut[0], cut[0] + cut[1]));
            assertThat(reader.examine(MediaSource.of(copy)).nearestFrame(start / 10.0))
                    .isEqualTo(start);
        }
    }

    @Test
    void framesThatSkipOrAreChangedAreNoClip() {
        MediaSource video = MediaSource.of(NumberedFrames.video(folder.resolve("video.mp4"), SIZE, 10, 0, 9));
        assertThat(Clip.of(List.of(run(video, 1, 1).get(0), run(video, 3, 1).get(0)), reader))
                .isEmpty();
        assertThat(Clip.of(
                        List.of(new FrameRequest(
                                new FrameRef(video, 1), new PixelSettings(null, new FrameSize(32, 32)))),
                        reader))
                .isEmpty();
    }
}
