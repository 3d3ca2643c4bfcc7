package io.windrow.server.tables;

import io.windrow.engine.streams.Latency;
import io.windrow.engine.streams.Streams;
import io.windrow.engine.value.Wording;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Measures a camera's latency. */
@Component
class LatencyJob implements JobHandler<LatencyJob.Input> {
    private final Streams streams;

    record Input(String table, At at, Streams.LatencyQuestion question) {}

    LatencyJob(Streams streams) {
        this.streams = streams;
    }

    @Override
    public String type() {
        return "latency";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Latency of %s in %s"
                .formatted(Wording.brief(input.question().camera().path("topic").asString()), input.table());
    }

    @Override
    public Set<String> uses(Input input) {
        return Set.of(input.table());
    }

    @Override
    public Latency run(Input input, JobContext job) {
        return streams.latency(input.at().of(input.table()), input.question(), job.progress());
    }
}
