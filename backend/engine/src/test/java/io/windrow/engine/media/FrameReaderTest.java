package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.container.PacketTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameReaderTest {
    private static final FrameSize SIZE = new FrameSize(32, 48);

    private final Set<ProcessHandle> otherChildren =
            ProcessHandle.current().children().collect(Collectors.toSet());
    private final FrameReader reader = new FrameReader(2);
    private byte[] bytes;
    private WatchedSource video;

    @BeforeEach
    void record(@TempDir Path folder) throws IOException {
        bytes = Files.readAllBytes(NumberedFrames.video(folder.resolve("a.mp4"), SIZE, 10, 0, 20));
        video = new WatchedSource(MediaSource.of(bytes));
    }

    @AfterEach
    void nothingIsLeftBehind() {
        assertThat(reader.counters().leasedBytes()).isZero();
        reader.close();
        assertThat(reader.counters().openDecoders()).isZero();
        assertThat(video.openReaders).hasValue(0);
        assertThat(probeProcesses()).isEmpty();
    }

    @Test
    void batchDecodesEachGopOnceAndNoFurtherThanItsLastFrame() {
        PixelSettings small = new PixelSettings(null, new FrameSize(16, 24));
        List<FrameRequest> requests = List.of(
                request(6, PixelSettings.NONE),
                request(16, PixelSettings.NONE),
                request(6, small),
                request(5, PixelSettings.NONE),
                request(6, PixelSettings.NONE));

        DecodedFrames frames = reader.read(requests);

        assertThat(IntStream.range(0, 5).map(i -> NumberedFrames.numberIn(frames.frame(i), frames.size(i))))
                .containsExactly(6, 16, 6, 5, 6);
        assertThat(reader.counters().gopsDecoded()).isEqualTo(2);
        assertThat(reader.counters().framesDecoded())
                .isEqualTo(List.of(4, 5, 6, 16).size());
        assertThat(reader.counters().leasedBytes()).isEqualTo(3 * SIZE.rgbBytes() + SIZE.rgbBytes() / 4);
        frames.close();
        frames.close();
        assertThatThrownBy(() -> frames.frame(0)).hasMessageContaining("closed");
    }

    @Test
    void parallelReadersGetTheSameBytesFromAFewDecoders() {
        List<byte[]> alone = IntStream.range(0, 20)
                .mapToObj(n -> Pixels.read(reader, new FrameRef(video, n), PixelSettings.NONE))
                .toList();

        IntStream.range(0, 100).parallel().forEach(seed -> {
            int[] picks = new Random(seed).ints(6, 0, 20).toArray();
            try (DecodedFrames frames = reader.read(frames(picks), PixelSettings.NONE)) {
                for (int i = 0; i < picks.length; i++) {
                    assertThat(frames.frame(i)).isEqualTo(ByteBuffer.wrap(alone.get(picks[i])));
                }
            }
        });

        assertThat(reader.counters().openDecoders()).isBetween(1, 2);
        assertThat(reader.counters().videosProbed()).isOne();
    }

    @Test
    void sizeReadsNoFrameAndKnowsWhichExist() {
        assertThat(reader.size(new FrameRef(video, 19))).isEqualTo(SIZE);

        PacketTable packets = reader.index(video).packets();
        assertThat(video.bytesRead.nextSetBit((int) packets.offset(0)))
                .isEqualTo(packets.offset(19) + packets.size(19));
        assertInvalid(() -> reader.size(new FrameRef(video, 20)), "frame 20 of video");
    }

    @Test
    void storedIndexSparesTheProbeUnlessItIsDamaged() {
        Map<String, byte[]> stored = new ConcurrentHashMap<>();
        assertThat(probesOfANewReader(stored)).isOne();
        assertThat(probesOfANewReader(stored)).isZero();

        stored.get(video.key())[40] ^= 1;
        assertThat(probesOfANewReader(stored)).isOne();
        stored.put(video.key(), new byte[3]);
        assertThat(probesOfANewReader(stored)).isOne();
    }

    @Test
    void failureOfAnyReadIsAStorageErrorAndReleasesEverything() {
        reader.index(video);
        for (int failing = 0; failing < 5; failing++) {
            AtomicInteger readsLeft = new AtomicInteger(failing);
            video.beforeRead = () -> {
                if (readsLeft.getAndDecrement() == 0) {
                    throw new IOException("unplugged");
                }
            };
            assertThatThrownBy(() -> reader.read(frames(1, 5, 9, 13, 17), PixelSettings.NONE))
                    .isInstanceOfSatisfying(
                            WindrowException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.UNAVAILABLE));
            assertThat(reader.counters().leasedBytes()).isZero();
        }
    }

    @Test
    void damagedFilesAreRefusedByOneProcess() {
        assertInvalid(() -> reader.index(MediaSource.of(new byte[0])), "empty");
        List<ProcessHandle> first = probeProcesses();
        assertInvalid(
                () -> reader.index(MediaSource.of("#EXTM3U\na.ts\n".getBytes(StandardCharsets.UTF_8))), "not an mp4");
        assertInvalid(() -> reader.index(MediaSource.of(Arrays.copyOf(bytes, bytes.length / 2))), "not finalised");

        assertThat(probeProcesses()).hasSize(1).isEqualTo(first);
    }

    @Test
    void videoWhoseFramesAreCutOffIsRefused(@TempDir Path folder) throws IOException {
        Path file = FfmpegCommand.encode(folder.resolve("a.mp4"), SIZE, 20, "-movflags faststart");
        byte[] whole = Files.readAllBytes(file);

        assertInvalid(() -> reader.index(MediaSource.of(Arrays.copyOf(whole, whole.length - 3))), "cut short");
    }

    @Test
    void damagedFrameFailsOnlyTheReadsThatNeedIt() {
        PacketTable packets = reader.index(video).packets();
        byte[] changed = bytes.clone();
        Arrays.fill(changed, (int) packets.offset(0), (int) packets.offset(1), (byte) 0x7F);
        MediaSource damaged = MediaSource.of(changed);

        assertInvalid(() -> reader.examine(damaged), "does not decode");
        assertInvalid(() -> Pixels.read(reader, new FrameRef(damaged, 2), PixelSettings.NONE), "does not decode");
        assertThat(Pixels.read(reader, new FrameRef(damaged, 9), PixelSettings.NONE))
                .isEqualTo(Pixels.read(reader, new FrameRef(video, 9), PixelSettings.NONE));
    }

    @Test
    void damagedImagesAreRefused() {
        ByteBuffer rgb = ByteBuffer.wrap(NumberedFrames.draw(3, SIZE));
        for (byte[] image : List.of(Pictures.png(rgb, SIZE), Pictures.jpeg(rgb, SIZE))) {
            for (int length : new int[] {0, 10, image.length - 60}) {
                FrameRef cut = FrameRef.still(MediaSource.of(Arrays.copyOf(image, length)));
                assertInvalid(() -> Pixels.read(reader, cut, PixelSettings.NONE), "Image");
            }
        }
        byte[] huge =
                ByteBuffer.wrap(Pictures.png(rgb, SIZE)).putInt(16, 1 << 30).array();
        assertInvalid(() -> reader.size(FrameRef.still(MediaSource.of(huge))), "past the limit");
    }

    @Test
    void crashOfTheProbeFailsOnlyThatCall() {
        video.beforeRead = () -> probeProcesses().forEach(ProcessHandle::destroyForcibly);
        assertInvalid(() -> reader.index(video), "crashed");

        video.beforeRead = () -> {};
        assertThat(reader.index(video).frameCount()).isEqualTo(20);
    }

    @Test
    void hungProbeIsEnded() {
        video.beforeRead = () -> {
            for (ProcessHandle probe : probeProcesses()) {
                new ProcessBuilder("sh", "-c", "kill -STOP " + probe.pid())
                        .start()
                        .onExit()
                        .join();
            }
        };
        try (FrameReader impatient = new FrameReader(1, IndexStore.NONE, Duration.ofSeconds(1))) {
            assertInvalid(() -> impatient.index(video), "hung");
            assertThat(probeProcesses()).isEmpty();
        }
    }

    private long probesOfANewReader(Map<String, byte[]> stored) {
        try (FrameReader restarted = new FrameReader(1, IndexStores.in(stored), FrameCache.OFF, null)) {
            byte[] pixels = Pixels.read(restarted, new FrameRef(video, 7), PixelSettings.NONE);
            assertThat(NumberedFrames.numberIn(ByteBuffer.wrap(pixels), SIZE)).isEqualTo(7);
            return restarted.counters().videosProbed();
        }
    }

    private List<ProcessHandle> probeProcesses() {
        return ProcessHandle.current()
                .children()
                .filter(child -> !otherChildren.contains(child))
                .toList();
    }

    private FrameRequest request(int ordinal, PixelSettings settings) {
        return new FrameRequest(new FrameRef(video, ordinal), settings);
    }

    private List<FrameRef> frames(int... ordinals) {
        return Arrays.stream(ordinals).mapToObj(n -> new FrameRef(video, n)).toList();
    }

    private static void assertInvalid(ThrowingCallable call, String words) {
        assertThatThrownBy(call)
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        WindrowException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.INVALID_MEDIA));
    }
}
