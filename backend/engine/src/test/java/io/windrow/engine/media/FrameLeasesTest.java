package io.windrow.engine.media;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.media.cache.FrameKey;
import io.windrow.engine.media.cache.FrameStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FrameLeasesTest {
    private static final FrameSize SIZE = new FrameSize(64, 64);
    private static final int SLOTS = 16;

    @TempDir
    Path folder;

    private static FrameKey key(int ordinal) {
        return new FrameKey("video", ordinal, PixelSettings.NONE);
    }

    /** Offers frames that a run needs at once, which evict every frame that may be evicted. */
    private static void flood(FrameStore store, int first) {
        for (int ordinal = first; ordinal < first + SLOTS; ordinal++) {
            store.expect(List.of(key(ordinal)), -ordinal);
            store.offer(key(ordinal), SIZE, ByteBuffer.allocate((int) SIZE.rgbBytes()));
        }
    }

    private static String proofFrom(byte[] leaseFile) throws IOException {
        return new String(leaseFile, 0, 36, UTF_8)
                + Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
    }

    @Test
    void emptyingTheCacheSparesOnlyLeasesThatStillLast() throws IOException {
        try (FrameCache cache = new FrameCache(folder, SLOTS * SIZE.rgbBytes())) {
            Path file = cache.leases().folder().orElseThrow().resolve("windrow-leases");
            byte[] unleased = Files.readAllBytes(file);
            flood(cache.store, 0);
            try (FrameLeases.Lease lease =
                    cache.leases().grant(proofFrom(unleased)).orElseThrow()) {
                assertThat(lease.add(key(3))).isNotNull();
            }

            cache.clear();
            assertThat(cache.store.has(key(3))).isTrue();

            Files.write(file, unleased, StandardOpenOption.WRITE);
            cache.clear();
            assertThat(cache.bytes()).isZero();
        }
    }

    @Test
    void aLeasedFrameStaysUntilItsTrainerEndsTheLease() throws IOException {
        try (FrameStore store = new FrameStore(folder, SLOTS * SIZE.rgbBytes());
                FrameLeases leases = new FrameLeases(store, folder, Duration.ofDays(1))) {
            Path file = leases.folder().orElseThrow().resolve("windrow-leases");
            byte[] unleased = Files.readAllBytes(file);
            String proof = proofFrom(unleased);
            flood(store, 0);
            try (FrameLeases.Lease lease = leases.grant(proof).orElseThrow()) {
                assertThat(lease.add(key(3))).isNotNull();
                assertThat(lease.add(key(99))).isNull();
            }

            flood(store, 100);
            assertThat(List.of(store.has(key(3)), store.has(key(4)))).containsExactly(true, false);
            assertThat(leases.count()).isOne();

            Files.write(file, unleased, StandardOpenOption.WRITE);
            assertThat(leases.count()).isZero();
            flood(store, 200);
            assertThat(store.has(key(3))).isFalse();
            assertThat(leases.grant("guess")).isEmpty();
        }
    }
}
