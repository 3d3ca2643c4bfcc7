package io.windrow.engine.version;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.media.FrameCache;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.IndexStore;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.order.Position;
import io.windrow.engine.order.Shuffle;
import io.windrow.engine.order.Steps;
import io.windrow.engine.table.VideoFile;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReadAheadTest extends VersionTestBase {
    private static final FrameSize SIZE = new FrameSize(32, 48);

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aRanksNextStepsAreDecodedBeforeItAsksWhereverItResumes(int stride) throws Exception {
        Manifest version = pinVideo();
        Steps steps = new Steps(200, new Shuffle.None(), 8, false, null, Position.START);
        long step = 1_000_000;
        byte[] uncached = bytes(engine.open(version).batch(steps.indices(step + 8L * stride, 1, 2)));
        frames.close();

        try (FrameCache cache = new FrameCache(folder.resolve("frames"), 64 << 20)) {
            frames = new FrameReader(2, IndexStore.NONE, cache, null);
            restartCold();
            Samples samples = engine.open(version);
            bytes(samples.batch(steps.indices(step, 1, 2)));
            engine.readAhead().follow(new ReadAhead.Rank("run", 1, 2), samples, steps, step, stride);

            // The rank's share of a step is one GOP.
            org.awaitility.Awaitility.await().until(() -> frames.counters().gopsDecoded() == 9);
            assertThat(bytes(samples.batch(steps.indices(step + 8L * stride, 1, 2))))
                    .isEqualTo(uncached);
            assertThat(frames.counters().gopsDecoded()).isEqualTo(9);
            assertThat(frames.counters().cacheHits()).isEqualTo(4);
        }
    }

    @Test
    void planningThatRestedOnACachedVersionGoesOnWhenFramesAreLost() throws Exception {
        Manifest version = pinVideo();
        Steps steps = new Steps(200, new Shuffle.None(), 20, false, null, Position.START);
        frames.close();
        try (FrameCache cache = new FrameCache(folder.resolve("frames"), 64 << 20)) {
            frames = new FrameReader(2, IndexStore.NONE, cache, null);
            restartCold();
            Samples samples = engine.open(version);
            LongConsumer read = step -> {
                bytes(samples.batch(steps.indices(step, 0, 1)));
                engine.readAhead().follow(new ReadAhead.Rank("run", 0, 1), samples, steps, step);
            };
            LongStream.range(0, 200).forEach(read);
            long before = frames.counters().gopsDecoded();

            cache.clear();
            read.accept(200);

            // A step is two GOPs, and eight steps are decoded ahead.
            org.awaitility.Awaitility.await().until(() -> frames.counters().gopsDecoded() >= before + 18);
        }
    }

    private Manifest pinVideo() throws Exception {
        VideoFile video = new VideoFile(NumberedFrames.video(folder.resolve("a.mp4"), SIZE, 10, 0, 200));
        other.create(
                TABLE,
                keyed().column("camera", DataTypes.BLOB()).option("video-frame-field", "camera"),
                IntStream.range(0, 200)
                        .mapToObj(frame -> row(0, frame, video.frame(frame)))
                        .toList());
        return pin("");
    }
}
