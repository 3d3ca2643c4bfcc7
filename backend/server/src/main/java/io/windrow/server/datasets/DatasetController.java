package io.windrow.server.datasets;

import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import io.windrow.server.access.Authors;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.http.Page;
import io.windrow.server.http.Paging;
import io.windrow.server.idempotency.Idempotent;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;

@RestController
@RequestMapping("/api/v1/datasets")
class DatasetController {
    private final Datasets datasets;

    record NewDataset(
            String name,
            String kind,
            JsonNode spec,
            @Nullable @Size(max = 10_000) String description) {}

    /** What is left out stays as it is. */
    record DatasetEdit(
            @Nullable String name,
            @Nullable String kind,
            JsonNode spec,
            @Nullable @Size(max = 10_000) String description) {}

    DatasetController(Datasets datasets) {
        this.datasets = datasets;
    }

    @Needs(Role.VIEWER)
    @GetMapping
    @Operation(summary = "List datasets by name")
    Page<Dataset> listDatasets(Paging paging) {
        return paging.page(datasets.list(paging.afterText(), paging.fetchSize()), Dataset::name);
    }

    @Needs(Role.CURATOR)
    @PostMapping
    @Idempotent
    @ResponseStatus(HttpStatus.CREATED)
    @Operation(summary = "Define a dataset")
    Dataset createDataset(
            @Valid @RequestBody NewDataset request,
            @RequestHeader(name = Authors.HEADER, required = false) @Nullable String author,
            HttpServletResponse response) {
        return tagged(
                datasets.create(
                        request.name(), request.kind(), request.spec(), request.description(), Authors.of(author)),
                response);
    }

    @Needs(Role.VIEWER)
    @GetMapping("/{name}")
    @Operation(summary = "Read a dataset, with its ETag")
    Dataset getDataset(@PathVariable String name, HttpServletResponse response) {
        return tagged(datasets.get(name), response);
    }

    @Needs(Role.CURATOR)
    @PutMapping("/{name}")
    @Operation(summary = "Edit a dataset; its versions stay as they are")
    Dataset updateDataset(
            @PathVariable String name,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @Valid @RequestBody DatasetEdit request,
            @RequestHeader(name = Authors.HEADER, required = false) @Nullable String author,
            HttpServletResponse response) {
        if (request.name() != null && !request.name().equals(name)) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/name",
                    "name is '%s', but the dataset is '%s'. A dataset keeps its name; create another one instead."
                            .formatted(Wording.brief(request.name()), name));
        }
        return tagged(
                datasets.edit(name, request.kind(), request.spec(), request.description(), ifMatch, Authors.of(author)),
                response);
    }

    @Needs(Role.CURATOR)
    @DeleteMapping("/{name}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Delete a dataset and its versions, unless one is in use")
    void deleteDataset(
            @PathVariable String name,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch) {
        datasets.delete(name, ifMatch);
    }

    private static Dataset tagged(Dataset dataset, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, dataset.entityTag());
        return dataset;
    }
}
