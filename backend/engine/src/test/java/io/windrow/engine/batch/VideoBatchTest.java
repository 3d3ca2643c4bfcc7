package io.windrow.engine.batch;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.media.NumberedFrames;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.table.WriteMode;
import io.windrow.engine.version.EngineSettings;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class VideoBatchTest extends VersionTestBase {
    private static final FrameSize SIZE = new FrameSize(32, 48);
    private static final int FRAMES = 12;
    private static final String WINDOWS =
            "`columns`: [`camera`], `frame_offsets`: {`camera`: [-1, 0]}, `boundary`: `pad`";

    @BeforeEach
    void recordAnEpisode() throws IOException {
        record(0, SIZE);
    }

    private void record(int episode, FrameSize size) throws IOException {
        VideoFile video = new VideoFile(NumberedFrames.video(folder.resolve(episode + ".mp4"), size, 10, 0, FRAMES));
        write(
                IntStream.range(0, FRAMES)
                        .mapToObj(frame -> row(episode, frame, episode * FRAMES + frame, video.frame(frame)))
                        .toList(),
                episode == 0);
    }

    private void write(List<GenericRow> rows, boolean indexed) {
        List<Column> columns = List.of(
                Column.of("episode_index", DataTypes.INT()),
                Column.of("frame_index", DataTypes.INT()),
                Column.of("index", DataTypes.INT()),
                Column.of("camera", DataTypes.BLOB()).withContent(Column.Content.VIDEO));
        try (TableWriter writer = TableWriter.open(
                warehouse,
                TableName.parse(TABLE),
                columns,
                Map.of(),
                WriteMode.APPEND,
                UUID.randomUUID().toString())) {
            rows.forEach(writer::write);
            writer.commit();
            if (indexed) {
                writer.index(List.of("index"), Progress.NONE);
            }
        }
    }

    private static int number(ArrowRows rows, int row, int step) {
        int bytes = (int) SIZE.rgbBytes();
        return NumberedFrames.numberIn(rows.pixels(row, "camera").slice(step * bytes, bytes), SIZE);
    }

    @Test
    void overlappingWindowsDecodeEachFrameAndReadEachRowOnce() {
        Manifest version = pin(WINDOWS);
        assertThat(frames.counters().framesDecoded()).isZero();

        ArrowRows rows = rows(version);

        for (int sample = 0; sample < FRAMES; sample++) {
            assertThat(List.of(number(rows, sample, 0), number(rows, sample, 1)))
                    .containsExactly(Math.max(0, sample - 1), sample);
        }
        assertThat(frames.counters().framesDecoded()).isEqualTo(FRAMES);
        assertThat(frames.counters().gopsDecoded()).isEqualTo(3);
        assertThat(engine.columns().rowsRead()).isEqualTo(3L * FRAMES);
    }

    @Test
    void batchLargerThanTheBudgetComesInSeveralRecordBatchesWithTheSameRows() {
        Manifest version = pin(WINDOWS);
        ArrowRows whole = rows(version);
        restart(
                new CacheFolder(folder.resolve("small"), 1 << 20),
                new EngineSettings(10 * SIZE.rgbBytes(), 1, 1 << 30, 10));

        ArrowRows split = rows(version);

        assertThat(whole.recordBatches()).isEqualTo(1);
        assertThat(split.recordBatches()).isGreaterThan(2);
        assertThat(split.rows()).isEqualTo(whole.rows());
    }

    @Test
    void responsePastTheLimitIsRefusedBeforeAnyDecoding() {
        Manifest version = pin(WINDOWS);
        restart(new CacheFolder(folder.resolve("small"), 1 << 20), new EngineSettings(1 << 20, 1, 50_000, 10));

        assertFails(() -> rows(version), ErrorCode.TOO_LARGE, "response-size", "50000");
        assertThat(frames.counters().framesDecoded()).isZero();
    }

    @Test
    void hangUpAtAnyWriteLeavesNothingHeld() {
        Manifest version = pin(WINDOWS);
        byte[] expected = bytes(everySample(version));

        for (int writes = 0; writes < 2 * FRAMES; writes++) {
            AtomicInteger left = new AtomicInteger(writes);
            assertThatThrownBy(() -> engine.writer().write(everySample(version), length -> bytes -> {
                        if (left.getAndDecrement() == 0) {
                            throw new IOException("Broken pipe");
                        }
                    }))
                    .hasMessage("Broken pipe");
            assertThat(engine.writer().leasedBytes()).isZero();
            assertThat(frames.counters().leasedBytes()).isZero();
        }
        assertThat(frames.counters().openDecoders()).isLessThanOrEqualTo(2);
        assertThat(bytes(everySample(version))).isEqualTo(expected);
    }

    @Test
    void requestThatFindsTheBudgetSpentIsToldToComeBack() {
        Budget budget = new Budget(1 << 20);
        try (Budget.Lease unused = budget.acquire(1 << 20, Duration.ZERO)) {
            assertFails(() -> budget.acquire(1, Duration.ofMillis(10)), ErrorCode.BUSY, "in-flight");
        }
        budget.acquire(1L << 40, Duration.ZERO).close();
    }

    @Test
    void padValueFillsAFrame() {
        ByteBuffer first = rows(pin(WINDOWS + ", `pad_values`: {`camera`: 9}")).pixels(0, "camera");
        byte[] level = new byte[(int) SIZE.rgbBytes()];
        Arrays.fill(level, (byte) 9);

        assertThat(first.slice(0, level.length)).isEqualTo(ByteBuffer.wrap(level));
    }

    @Test
    void nullFrameIsAnErrorUnlessItHasANullValue() {
        write(List.of(row(1, 0, FRAMES, null)), false);

        assertFails(() -> rows(pin(WINDOWS)), ErrorCode.INVALID_DATA, "'camera'", "null_values");
        assertThat(rows(pin(WINDOWS + ", `null_values`: {`camera`: 0}")).pixels(FRAMES, "camera"))
                .isEqualTo(ByteBuffer.allocate(2 * (int) SIZE.rgbBytes()));
    }

    @Test
    void framesOfTwoSizesNeedAResize() throws IOException {
        record(1, new FrameSize(64, 96));

        assertFails(() -> pin(WINDOWS), ErrorCode.INVALID_DATA, "64x96", "episode_index=1", "resize");
        assertThat(number(rows(pin(WINDOWS + ", `images`: {`camera`: {`resize`: [32, 48]}}")), FRAMES + 5, 1))
                .isEqualTo(5);
    }

    @Test
    void lookupFindsRowsInsideTheIndexAndAppendedAfterIt() throws IOException {
        record(1, SIZE);
        Manifest version = pin(WINDOWS);

        ArrowRows found = lookup(version, "[{`index`: 19}, {`index`: 3}, {`index`: 19}]");

        assertThat(found.text("index")).isEqualTo("[19, 3, 19]");
        assertThat(IntStream.range(0, 3).map(row -> number(found, row, 0))).containsExactly(7, 3, 7);
        assertFails(() -> lookup(version, "[{`index`: 24}]"), ErrorCode.NOT_FOUND, "index=24");
    }
}
