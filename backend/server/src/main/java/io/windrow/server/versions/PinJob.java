package io.windrow.server.versions;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.ReadAhead;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.http.Clock;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/**
 * Makes a version. It records and creates a tag on each snapshot, scans the rows, and commits the version if the job
 * still holds its lease.
 */
@Component
class PinJob implements JobHandler<PinJob.Input> {
    private static final int MOST_TRIES = 3;

    private final Kinds kinds;
    private final ReadAhead readAhead;
    private final Datasets datasets;
    private final Versions versions;
    private final VersionRepository repository;
    private final PinTags tags;
    private final VersionParts parts;

    /**
     * The spec is the one at the time of the request, whatever edits follow.
     *
     * @param parent the version whose snapshots to read, or null to pin the dataset anew
     */
    record Input(
            UUID datasetId,
            String dataset,
            String kind,
            JsonNode spec,
            @Nullable UUID parent,
            @Nullable String message,
            @Nullable String author) {}

    record PinResult(UUID version) {}

    PinJob(
            Kinds kinds,
            ReadAhead readAhead,
            Datasets datasets,
            Versions versions,
            VersionRepository repository,
            PinTags tags,
            VersionParts parts) {
        this.parts = parts;
        this.kinds = kinds;
        this.readAhead = readAhead;
        this.datasets = datasets;
        this.versions = versions;
        this.repository = repository;
        this.tags = tags;
    }

    @Override
    public String type() {
        return "pin";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return (input.parent() == null ? "Pin " : "Derive from ") + input.dataset();
    }

    @Override
    public PinResult run(Input input, JobContext job) {
        try (PinTags.Holder holder = tags.holderFor(job)) {
            List<SnapshotRef> held = hold(input, holder);
            Manifest manifest = kinds.draft(input.kind(), input.spec(), held).index(job.progress());
            if (manifest.numSamples() == 0) {
                job.progress()
                        .warn(
                                "NO_SAMPLES",
                                "The version has no samples. Check its filters, and that windows fit in its groups.");
            }
            holder.requireWhole(held);
            readAhead.prepare(manifest);
            // These read tables and files, so they come before the dataset is locked.
            JsonNode definition = kinds.selfContained(input.spec(), manifest);
            Optional<UUID> broken =
                    same(input, manifest).filter(row -> !isReadable(row)).map(VersionRow::id);
            return job.commit(() -> new PinResult(store(input, definition, manifest, broken)));
        }
    }

    /**
     * Tags the snapshots to read. A Paimon expiry that is already running does not see a new tag, but it always spares
     * the latest snapshot. So if another writer has committed meanwhile, this tags the newer snapshot too and uses
     * that.
     */
    private List<SnapshotRef> hold(Input input, PinTags.Holder holder) {
        if (input.parent() != null) {
            return holder.hold(
                    versions.row(input.parent().toString()).manifest().sources());
        }
        for (int tries = 1; ; tries++) {
            try {
                List<SnapshotRef> held =
                        holder.hold(kinds.draft(input.kind(), input.spec()).sources());
                if (tries == MOST_TRIES || SnapshotRef.areAlike(held, kinds.sources(input.kind(), input.spec()))) {
                    return held;
                }
            } catch (WindrowException e) {
                if (tries == MOST_TRIES || e.code() != ErrorCode.SOURCE_CHANGED) {
                    throw e;
                }
            }
        }
    }

    /** The existing version with the same fingerprint, if this pin would only repeat it. */
    private Optional<VersionRow> same(Input input, Manifest manifest) {
        return (input.parent() == null
                        ? repository.findLatest(input.datasetId())
                        : repository.findFirstByParentIdAndFingerprintOrderByCreatedAtDesc(
                                input.parent(), manifest.fingerprint()))
                .filter(row -> row.fingerprint().equals(manifest.fingerprint()));
    }

    private UUID store(Input input, JsonNode definition, Manifest manifest, Optional<UUID> broken) {
        datasets.lock(input.datasetId(), input.dataset());
        Optional<VersionRow> same = same(input, manifest).filter(row -> !broken.equals(Optional.of(row.id())));
        if (same.isPresent() && repository.markUsed(same.get().id(), Clock.now()) == 1) {
            return same.get().id();
        }
        Integer number = input.parent() == null ? datasets.takeVersionNumber(input.datasetId(), input.dataset()) : null;
        VersionRow row = repository.saveAndFlush(new VersionRow(
                input.datasetId(), number, input.parent(), definition, manifest, input.message(), input.author()));
        tags.assign(manifest.sources(), row.id());
        parts.record(row.id(), manifest);
        return row.id();
    }

    /** A version whose tag somebody removed must not be handed out again. */
    private boolean isReadable(VersionRow row) {
        Manifest manifest = row.manifest();
        try {
            kinds.draft(manifest.kind(), manifest.spec(), manifest.sources());
            return true;
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.SOURCE_CHANGED) {
                throw e;
            }
            return false;
        }
    }
}
