package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableTags;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.Manifest;
import io.windrow.server.access.Authors;
import io.windrow.server.datasets.Dataset;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Queues the jobs that make versions. */
@Service
public class Pins {
    /** The advisory lock that a backup holds, so that the versions in its dump keep their tags and files. */
    public static final long TAG_RELEASE_LOCK = 0x77696e64726f77L;

    private final Kinds kinds;
    private final Versions versions;
    private final PinJob handler;
    private final Jobs jobs;

    Pins(Kinds kinds, Versions versions, PinJob handler, Jobs jobs) {
        this.kinds = kinds;
        this.versions = versions;
        this.handler = handler;
        this.jobs = jobs;
    }

    /** The prefix of the names of an installation's tags. */
    public static String tagPrefix(UUID installation) {
        return TableTags.RESERVED_PREFIX + installation.toString().substring(0, 8) + "_";
    }

    public Job pin(Dataset dataset, @Nullable String message) {
        return jobs.submit(
                handler,
                new PinJob.Input(
                        dataset.id(),
                        dataset.name(),
                        dataset.kind(),
                        dataset.spec(),
                        null,
                        message,
                        Authors.current()));
    }

    /** Queues a derived version. Invalid changes are refused here, before the job exists. */
    public Job derive(String parentId, JsonNode changes) {
        return deriveAll(parentId, List.of(changes)).get(0);
    }

    /** All changes are checked before the first job is queued. */
    public List<Job> deriveAll(String parentId, List<? extends JsonNode> changes) {
        List<PinJob.Input> inputs =
                changes.stream().map(each -> derivation(parentId, each)).toList();
        return inputs.stream().map(input -> jobs.submit(handler, input)).toList();
    }

    private PinJob.Input derivation(String parentId, JsonNode changes) {
        VersionRow parent = versions.row(parentId);
        Version shown = versions.get(parentId);
        shown.requirePinned("derive from");
        if (!(changes instanceof ObjectNode fields)) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC,
                    "/spec",
                    "spec is not an object. Give the fields to replace, or {} for none.");
        }
        Manifest manifest = parent.manifest();
        JsonNode spec = kinds.amend(manifest.kind(), parent.definition(), fields);
        kinds.draft(manifest.kind(), spec, manifest.sources());
        return new PinJob.Input(
                Objects.requireNonNull(parent.datasetId()),
                Objects.requireNonNull(shown.dataset()),
                manifest.kind(),
                spec,
                parent.id(),
                null,
                Authors.current());
    }
}
