package io.windrow.server.stats;

import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Computes a version's statistics. */
@Component
class StatsJob implements JobHandler<StatsJob.Input> {
    private final Versions versions;
    private final VersionStats stats;

    record Input(String version, String label, StatsController.@Nullable StatsScope of) {}

    StatsJob(Versions versions, VersionStats stats) {
        this.versions = versions;
        this.stats = stats;
    }

    @Override
    public String type() {
        return "stats";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Statistics of " + input.label();
    }

    @Override
    public Set<String> uses(Input input) {
        return versions.unheldTables(input.version());
    }

    @Override
    public VersionStats.StatsResult run(Input input, JobContext job) {
        Version version = versions.get(input.version());
        return input.of() == StatsController.StatsScope.SAMPLES
                ? stats.ofSamples(version, job.progress())
                : stats.of(version, job.progress());
    }
}
