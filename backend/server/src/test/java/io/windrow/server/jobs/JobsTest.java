package io.windrow.server.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.server.ServerTest;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JobsTest extends ServerTest {
    private final Jobs jobs = bean(Jobs.class);
    private final ScriptedJobs scripted = bean(ScriptedJobs.class);

    private UUID submit(ScriptedJobs.Script script) {
        return jobs.submit(scripted, scripted.register(script)).id();
    }

    @Test
    void finishedJobShowsItsResultProgressAndWarnings() {
        JsonNode job = api.awaitJob(submit(context -> {
                    context.progress().report(3, 3, "rows");
                    context.progress().warn("ODD", "Row 2 is odd.");
                    return context.commit(() -> Map.of("rows", 3));
                })
                .toString());

        assertThat(job.path("state").asString()).isEqualTo("succeeded");
        assertThat(job.at("/result/rows").asInt()).isEqualTo(3);
        assertThat(job.path("progress")).hasToString("{\"done\":3,\"total\":3,\"unit\":\"rows\"}");
        assertThat(job.at("/warnings/0/code").asString()).isEqualTo("ODD");
    }
}
