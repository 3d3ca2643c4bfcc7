package io.windrow.engine.temporal.arrays;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.cache.CacheFolder;
import java.io.IOException;
import java.nio.LongBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScatterTest {
    @TempDir
    Path folder;

    @Test
    void valuesLandInTheirPlacesAcrossStretches() throws IOException {
        int length = 2_200_003;
        try (Scratch scratch = new Scratch(new CacheFolder(folder, 0))) {
            Scatter longs = new Scatter(scratch, length, Long.BYTES);
            long[] expected = new long[length];
            Arrays.fill(expected, -1);
            for (int position : new Random(1).ints(1_000_000, 0, length).toArray()) {
                expected[position] = (long) position << 33;
                longs.put(position, expected[position]);
            }
            assertThat(longs.finish().asLongBuffer().mismatch(LongBuffer.wrap(expected)))
                    .isEqualTo(-1);
        }
    }
}
