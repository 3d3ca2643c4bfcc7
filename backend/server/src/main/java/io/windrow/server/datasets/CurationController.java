package io.windrow.server.datasets;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.server.access.Authors;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/datasets/{name}")
class CurationController {
    private final Datasets datasets;
    private final Revisions revisions;

    CurationController(Datasets datasets, Revisions revisions) {
        this.datasets = datasets;
        this.revisions = revisions;
    }

    @Needs(Role.CURATOR)
    @PostMapping("/edits")
    @Idempotent
    @Operation(
            summary = "Keep, exclude, trim, relabel or skip parts of groups, and add columns, keeping all other edits")
    Dataset curateDataset(
            @PathVariable String name,
            @RequestBody CurationEdits edits,
            @RequestHeader(name = Authors.HEADER, required = false) @Nullable String author) {
        return datasets.curate(name, edits, Authors.of(author));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/activity")
    @Operation(summary = "Read two counters that tell cheaply whether the dataset has changed")
    DatasetActivity getDatasetActivity(@PathVariable String name) {
        return datasets.activity(name);
    }

    record SampleCount(long numSamples) {}

    @Needs(Role.VIEWER)
    @GetMapping("/sample-count")
    @Operation(summary = "Count the samples that a pin would give now")
    SampleCount countDatasetSamples(@PathVariable String name) {
        return new SampleCount(datasets.countSamples(name));
    }

    @Needs(Role.VIEWER)
    @GetMapping("/revisions")
    @Operation(summary = "List every saved definition, newest first")
    Page<Revision> listRevisions(@PathVariable String name, Paging paging) {
        return paging.page(
                revisions.list(datasets.get(name), paging.afterNumber(Long.MAX_VALUE), paging.fetchSize()),
                Revision::revision);
    }

    @Needs(Role.CURATOR)
    @PostMapping("/revisions/{revision}/restore")
    @Idempotent
    @Operation(summary = "Save an earlier definition as the newest")
    Dataset restoreRevision(
            @PathVariable String name,
            @PathVariable long revision,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @RequestHeader(name = Authors.HEADER, required = false) @Nullable String author) {
        Revision earlier = revisions.get(datasets.get(name), revision);
        return datasets.edit(
                name,
                earlier.kind(),
                earlier.spec(),
                Objects.requireNonNullElse(earlier.description(), ""),
                ifMatch,
                Authors.of(author));
    }
}
