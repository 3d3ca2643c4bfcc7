package io.windrow.server.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.unit.DataSize;

class ReadSettingsTest {
    @ParameterizedTest
    @CsvSource({
        "filesystem, /data/warehouse, 2, , 2",
        "jdbc, file:///data/warehouse, 2, , 2",
        "jdbc, s3://lake/warehouse, 2, , 8",
        "rest, lake, 96, , 160",
        "filesystem, s3://lake/warehouse, 2, 3, 3"
    })
    void remoteWarehouseGetsMoreDecoderThreadsUnlessTheyAreSet(
            String metastore, String warehouse, int processors, Integer set, int expected) {
        DataSize size = DataSize.ofMegabytes(1);
        ReadSettings reads = new ReadSettings(size, size, "auto", size, 1, set);

        assertThat(reads.decoderThreadsFor(Map.of("metastore", metastore, "warehouse", warehouse), processors))
                .isEqualTo(expected);
    }
}
