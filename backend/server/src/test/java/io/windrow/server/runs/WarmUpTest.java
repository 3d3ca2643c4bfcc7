package io.windrow.server.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.version.Samples;
import io.windrow.server.DatasetTestBase;
import io.windrow.server.samples.BatchMetrics;
import io.windrow.server.versions.Versions;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WarmUpTest extends DatasetTestBase {
    @Test
    void aSmallVersionWithoutCamerasIsReadBeforeAnybodyAsks() {
        String version = defineAndPin("");
        ColumnCache columns = bean(ColumnCache.class);
        long before = columns.misses();

        bean(WarmUp.class).begin();

        await().atMost(Duration.ofSeconds(30)).until(() -> columns.misses() > before);
        assertThat(api.get("/versions/" + version).json().get("num_samples").asInt())
                .isEqualTo(7);
    }

    @Test
    void practiceIsNotCountedAsTrainingAndEndsWithTheFirstRun() throws IOException {
        String id = defineAndPin("");
        Samples version = bean(Versions.class).open(id);
        BatchMetrics metrics = bean(BatchMetrics.class);
        long before = metrics.batchesSent();

        assertThat(new Practice(bean(BatchWriter.class), metrics).with(version, 7))
                .isPositive();
        assertThat(metrics.batchesSent()).isEqualTo(before);

        assertThat(api.post("/runs", Map.of("version", id, "batch_size", 2)).status())
                .isEqualTo(201);
        assertThat(bean(Practice.class).with(version, 7)).isZero();
    }
}
