package io.windrow.server.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.version.Samples;
import io.windrow.server.DatasetTestBase;
import io.windrow.server.http.Traffic;
import io.windrow.server.samples.BatchMetrics;
import io.windrow.server.versions.Versions;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.mock.web.MockHttpServletRequest;
import org.springframework.mock.web.MockHttpServletResponse;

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

        assertThat(new Practice(bean(BatchWriter.class), metrics, new Traffic()).with(version, 7))
                .isPositive();
        assertThat(metrics.batchesSent()).isEqualTo(before);

        assertThat(api.post("/runs", Map.of("version", id, "batch_size", 2)).status())
                .isEqualTo(201);
        assertThat(bean(Practice.class).with(version, 7)).isZero();
    }

    @Test
    void practiceWaitsWhileARequestIsAnswered() throws IOException, ServletException {
        Samples version = bean(Versions.class).open(defineAndPin(""));
        Traffic traffic = new Traffic();
        Practice practice = new Practice(bean(BatchWriter.class), bean(BatchMetrics.class), traffic);

        traffic.doFilter(
                new MockHttpServletRequest(),
                new MockHttpServletResponse(),
                (request, response) -> assertThat(practice.with(version, 7)).isZero());

        assertThat(traffic.isIdle()).isTrue();
    }
}
