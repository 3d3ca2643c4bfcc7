package io.windrow.server.stats;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.diff.VersionDiff;
import io.windrow.engine.kind.Group;
import io.windrow.engine.version.Samples;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.Set;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Compares two versions. */
@Component
class DiffJob implements JobHandler<DiffJob.Input> {
    private final ColumnCache columnCache;
    private final Versions versions;
    private final VersionStats stats;

    record Input(String from, String to, String label) {}

    record DiffResult(VersionDiff diff) {}

    DiffJob(ColumnCache columnCache, Versions versions, VersionStats stats) {
        this.columnCache = columnCache;
        this.versions = versions;
        this.stats = stats;
    }

    @Override
    public String type() {
        return "diff";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Compare " + input.label();
    }

    @Override
    public Set<String> uses(Input input) {
        return versions.unheldTables(input.from(), input.to());
    }

    @Override
    public DiffResult run(Input input, JobContext job) {
        return new DiffResult(VersionDiff.between(side(input.from(), job), side(input.to(), job)));
    }

    private VersionDiff.Side side(String id, JobContext job) {
        Version version = versions.get(id);
        ObjectNode described = ((ObjectNode) version.spec()).deepCopy().put("kind", version.kind());
        version.sources()
                .forEach(source -> described
                        .withArrayProperty("sources")
                        .addObject()
                        .put("table", source.table())
                        .put("snapshot", source.snapshot()));
        Samples samples = versions.open(id);
        return new VersionDiff.Side(
                described,
                version.numSamples(),
                Group.list(samples.groups(), columnCache),
                stats.of(version, job.progress()).columns(),
                samples.canTransform() ? samples.transforms() : MissingNode.getInstance());
    }
}
