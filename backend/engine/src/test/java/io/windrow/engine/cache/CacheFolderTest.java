package io.windrow.engine.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheFolderTest {
    @TempDir
    Path folder;

    private final AtomicInteger made = new AtomicInteger();

    private void assertServes(CacheFolder cache, String key) {
        byte[] content = new byte[10_000];
        new Random(key.hashCode()).nextBytes(content);
        ByteBuffer served = cache.get(key, () -> {
            made.incrementAndGet();
            return ByteBuffer.wrap(content.clone());
        });
        assertThat(served).isEqualTo(ByteBuffer.wrap(content));
    }

    @Test
    void entryIsMadeOnceAcrossThreadsAndRestarts() {
        CacheFolder cache = new CacheFolder(folder, 1 << 20);
        IntStream.range(0, 16).parallel().forEach(unused -> assertServes(cache, "a"));
        assertServes(new CacheFolder(folder, 1 << 20), "a");

        assertThat(made).hasValue(1);
    }

    @Test
    void fileThatACrashDamagedIsMadeAgain() throws IOException {
        assertServes(new CacheFolder(folder, 1 << 20), "a");
        byte[] whole = Files.readAllBytes(folder.resolve("a"));
        byte[] flipped = whole.clone();
        flipped[5000] ^= 1;
        List<byte[]> damages =
                List.of(flipped, Arrays.copyOf(whole, 4096), new byte[whole.length], new byte[4], new byte[0]);

        for (byte[] damaged : damages) {
            Files.write(folder.resolve("a"), damaged);
            assertServes(new CacheFolder(folder, 1 << 20), "a");
        }
        assertThat(made).hasValue(1 + damages.size());
    }

    @Test
    void filesStayWithinTheCap() throws IOException {
        CacheFolder cache = new CacheFolder(folder, 100_000);
        IntStream.range(0, 50).forEach(key -> assertServes(cache, "key" + key));

        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files.mapToLong(file -> file.toFile().length()).sum()).isBetween(50_000L, 100_000L);
        }
    }

    @Test
    void diskThatCannotBeWrittenOnlyTurnsCachingOff() throws IOException {
        CacheFolder cache = new CacheFolder(Files.createFile(folder.resolve("no-folder")), 1 << 20);
        assertServes(cache, "a");
        assertServes(cache, "a");

        assertThat(made).hasValue(2);
    }
}
