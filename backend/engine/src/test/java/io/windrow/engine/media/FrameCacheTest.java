package io.windrow.engine.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.media.container.PacketTable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameCacheTest {
    /** A frame takes one slot of 12,288 bytes. */
    private static final FrameSize SIZE = new FrameSize(64, 64);

    private static final long SLOT = SIZE.rgbBytes();
    private static final int FRAMES = 128;
    private static final int GOP = 4;
    private static final PixelSettings SMALL = new PixelSettings(null, new FrameSize(32, 32));
    private static final Map<String, byte[]> INDEXES = new ConcurrentHashMap<>();

    private static byte[] bytes;
    private static MediaSource video;
    private static final Map<FrameRequest, ByteBuffer> expected = new HashMap<>();

    @TempDir
    Path folder;

    private FrameCache cache;
    private FrameReader reader;

    @BeforeAll
    static void record(@TempDir Path scratch) throws IOException {
        bytes = Files.readAllBytes(NumberedFrames.video(scratch.resolve("a.mp4"), SIZE, 10, 0, FRAMES));
        video = MediaSource.of(bytes);
        try (FrameReader plain = new FrameReader(1)) {
            for (PixelSettings settings : List.of(PixelSettings.NONE, SMALL)) {
                requests(settings, IntStream.range(0, FRAMES))
                        .forEach(request ->
                                expected.put(request, ByteBuffer.wrap(Pixels.read(plain, request.frame(), settings))));
            }
        }
    }

    @AfterEach
    void stop() {
        assertThat(reader.counters().leasedBytes()).isZero();
        reader.close();
        cache.close();
    }

    private void start(FrameCache opened) {
        if (reader != null) {
            reader.close();
        }
        cache = opened;
        reader = new FrameReader(2, IndexStores.in(INDEXES), cache, null);
    }

    private static List<FrameRequest> requests(PixelSettings settings, IntStream ordinals) {
        return ordinals.mapToObj(ordinal -> new FrameRequest(new FrameRef(video, ordinal), settings))
                .toList();
    }

    private static List<FrameRequest> shuffled(PixelSettings settings, long seed) {
        List<FrameRequest> order = new ArrayList<>(requests(settings, IntStream.range(0, FRAMES)));
        Collections.shuffle(order, new Random(seed));
        return order;
    }

    private static void assertRight(List<FrameRequest> requests, DecodedFrames frames) {
        for (int i = 0; i < requests.size(); i++) {
            assertThat(frames.frame(i)).isEqualTo(expected.get(requests.get(i)));
        }
    }

    /** Reads one frame at a time, and gives the number of GOPs that this decoded. */
    private long readEach(List<FrameRequest> requests) {
        long before = reader.counters().gopsDecoded();
        for (FrameRequest request : requests) {
            try (DecodedFrames frames = reader.read(List.of(request))) {
                assertRight(List.of(request), frames);
            }
        }
        return reader.counters().gopsDecoded() - before;
    }

    @Test
    void firstEpochDecodesEachFrameOnceAndTheSecondNone() {
        start(new FrameCache(folder, 2 * FRAMES * SLOT));

        assertThat(readEach(shuffled(PixelSettings.NONE, 1))).isEqualTo(FRAMES / GOP);
        assertThat(readEach(shuffled(PixelSettings.NONE, 2))).isZero();
        assertThat(reader.counters().framesDecoded()).isEqualTo(FRAMES);
    }

    @Test
    void fullCacheKeepsItsFramesUnderAShuffleAndStaysWithinItsSize() throws IOException {
        start(new FrameCache(folder, 32 * SLOT));
        readEach(shuffled(PixelSettings.NONE, 1));

        assertThat(readEach(shuffled(PixelSettings.NONE, 2))).isEqualTo(FRAMES - 32);
        assertThat(bytesOnDisk()).isEqualTo(32 * SLOT);
    }

    @Test
    void forecastMakesAFullCacheSaveMoreThanItsShare() {
        start(new FrameCache(folder, 32 * SLOT));
        readEach(shuffled(PixelSettings.NONE, 1));
        List<FrameRequest> order = shuffled(PixelSettings.NONE, 2);
        IntStream.range(0, FRAMES).forEach(at -> reader.expect(List.of(order.get(at)), at));

        assertThat(readEach(order)).isLessThan(FRAMES / 2);
    }

    @Test
    void framesThatNobodyReadsAnyMoreMakeWay() {
        start(new FrameCache(folder, 16 * SLOT));
        readEach(requests(PixelSettings.NONE, IntStream.range(0, 16)));
        cache.close();
        // After a restart nothing counts as being read.
        start(new FrameCache(folder, 16 * SLOT));

        List<FrameRequest> small = requests(SMALL, IntStream.range(0, 48));
        assertThat(readEach(small)).isEqualTo(48 / GOP);
        assertThat(readEach(small)).isZero();
    }

    @Test
    void leasedFramesStayIntactWhileReadersOfTwoSizesChurnTheCache() {
        start(new FrameCache(folder, 32 * SLOT));
        List<FrameRequest> held = requests(PixelSettings.NONE, IntStream.range(0, 4));
        readEach(held);

        try (DecodedFrames lease = reader.read(held)) {
            IntStream.range(0, 200).parallel().forEach(seed -> {
                List<FrameRequest> order = shuffled(seed % 3 == 0 ? SMALL : PixelSettings.NONE, seed);
                try (Forecast next = reader.expect(order.subList(6, 30), seed % 7);
                        DecodedFrames frames = reader.read(order.subList(0, 6))) {
                    next.decodeSoon();
                    assertRight(order.subList(0, 6), frames);
                    readEach(order.subList(6, 9));
                }
            });
            assertRight(held, lease);
        }
        assertThat(reader.counters().cacheHits()).isGreaterThan(200);
        org.awaitility.Awaitility.await().until(() -> reader.counters().leasedBytes() == 0);
    }

    @Test
    void preparedSpaceCountsTheFramesThatAreAlreadyCached() throws IOException {
        start(new FrameCache(folder, 2 * FRAMES * SLOT));
        while (cache.store.prepareSegment(FRAMES * SLOT)) {
            assertThat(bytesOnDisk()).isLessThanOrEqualTo(FRAMES * SLOT);
        }
        assertThat(bytesOnDisk()).isEqualTo(FRAMES * SLOT);

        readEach(shuffled(PixelSettings.NONE, 1));

        assertThat(cache.store.prepareSegment(FRAMES * SLOT)).isFalse();
        assertThat(bytesOnDisk()).isEqualTo(FRAMES * SLOT);
    }

    private long bytesOnDisk() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    @Test
    void cleanStopKeepsTheFramesButACrashDoesNot() throws IOException {
        List<FrameRequest> some = requests(PixelSettings.NONE, IntStream.range(0, 8));
        start(new FrameCache(folder, 32 * SLOT));
        readEach(some);
        cache.close();

        start(new FrameCache(folder, 32 * SLOT));
        assertThat(readEach(some)).isZero();

        // No close, and the frames never reached the disk.
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                Files.write(file, new byte[(int) Files.size(file)]);
            }
        }
        start(new FrameCache(folder, 32 * SLOT));
        assertThat(readEach(some)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"frames.gz", "segment-0"})
    void cacheWithAFileCutShortStartsEmpty(String name) throws IOException {
        List<FrameRequest> some = requests(PixelSettings.NONE, IntStream.range(0, 8));
        start(new FrameCache(folder, 32 * SLOT));
        readEach(some);
        cache.close();
        byte[] whole = Files.readAllBytes(folder.resolve(name));
        Files.write(folder.resolve(name), Arrays.copyOf(whole, whole.length - 3));

        start(new FrameCache(folder, 32 * SLOT));
        assertThat(readEach(some)).isEqualTo(2);
    }

    @Test
    void diskThatRefusesWritesOnlyTurnsCachingOff() throws IOException {
        start(new FrameCache(folder, 32 * SLOT));
        Files.createDirectory(folder.resolve("segment-1"));
        List<FrameRequest> some = requests(PixelSettings.NONE, IntStream.range(0, 8));
        readEach(some);

        assertThat(readEach(some))
                .as("The first segment's two frames are still served")
                .isEqualTo(6);
    }

    @Test
    void damageLaterInAGopDoesNotFailTheFramesBeforeIt() {
        start(new FrameCache(folder, 32 * SLOT));
        PacketTable packets = reader.index(video).packets();
        byte[] damaged = bytes.clone();
        Arrays.fill(damaged, (int) packets.offset(6), (int) packets.offset(6) + packets.size(6), (byte) 0xff);
        MediaSource source = MediaSource.of(damaged);

        assertThat(ByteBuffer.wrap(Pixels.read(reader, new FrameRef(source, 5), PixelSettings.NONE)))
                .isEqualTo(expected.get(new FrameRequest(new FrameRef(video, 5), PixelSettings.NONE)));
        assertThatThrownBy(() -> Pixels.read(reader, new FrameRef(source, 6), PixelSettings.NONE))
                .hasMessageContaining("does not decode");
    }
}
