package io.windrow.server.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.server.DatasetTestBase;
import java.time.Duration;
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
}
