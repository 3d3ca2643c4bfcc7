package io.windrow.server.review;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.version.CuratedSpec;
import io.windrow.engine.version.Kinds;
import io.windrow.engine.version.Manifest;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.datasets.Dataset;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.datasets.KeptGroups;
import io.windrow.server.versions.Version;
import io.windrow.server.versions.Versions;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
class ReviewController {

    private final Datasets datasets;
    private final KeptGroups kept;
    private final Versions versions;
    private final Kinds kinds;

    /**
     * What a curator works on.
     *
     * @param rows a preview of the dataset's rows with no edits or windows, whose sample N is its row N
     * @param current false if the rows are those of an earlier snapshot
     * @param curation the definition's edits, with the numbers of periods in place of times
     * @param kept the groups that were seen and kept
     * @param pinnedCuration the edits of the version that was asked for, if one was
     */
    record Review(
            Version rows,
            boolean current,
            JsonNode curation,
            List<JsonNode> kept,
            @Nullable JsonNode pinnedCuration) {}

    ReviewController(Datasets datasets, KeptGroups kept, Versions versions, Kinds kinds) {
        this.datasets = datasets;
        this.kept = kept;
        this.versions = versions;
        this.kinds = kinds;
    }

    @Needs(Role.VIEWER)
    @GetMapping("/api/v1/datasets/{name}/review")
    @Operation(summary = "Read a dataset's unedited rows, beside its edits")
    Review getReview(
            @PathVariable String name,
            @Parameter(description = "Show the rows that this version was made of")
                    @RequestParam(required = false)
                    @Nullable
                    String version) {
        Dataset dataset = datasets.get(name);
        Manifest pinned = version == null ? null : versions.manifest(version);
        String kind = pinned == null ? dataset.kind() : pinned.kind();
        CuratedSpec<?> spec = kinds.curated(kind, pinned == null ? dataset.spec() : pinned.spec())
                .orElseThrow(() -> new WindrowException(
                        ErrorCode.INVALID_REQUEST,
                        "Dataset '%s' is of kind %s, which has no episodes to review. Review a dataset whose kind offers curation, such as windows."
                                .formatted(name, kind)));
        List<SnapshotRef> latest = kinds.sources(dataset.kind(), dataset.spec());
        boolean current = pinned == null || SnapshotRef.areAlike(pinned.sources(), latest);

        // With the latest snapshot, a version's review is the dataset's, and shares its quality report.
        List<SnapshotRef> sources = pinned == null || current ? latest : pinned.sources();
        Version rows = spec.unedited(plain -> versions.preview(kinds.draft(kind, plain, sources)));
        CuratedSpec<?> numbering = kinds.curated(kind, rows.spec()).orElseThrow();
        return new Review(
                rows,
                current,
                editsIn(dataset.spec(), numbering),
                kept.of(dataset),
                pinned == null ? null : editsIn(pinned.spec(), numbering));
    }

    private static JsonNode editsIn(JsonNode spec, CuratedSpec<?> numbering) {
        return SpecRecords.write(numbering.boundsAsNumbers(Curation.read(spec.path(Curation.FIELD))));
    }
}
