package io.windrow.server.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.swagger.v3.oas.annotations.Operation;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.kind.RowIndex;
import io.windrow.engine.search.Search;
import io.windrow.engine.version.Samples;
import io.windrow.server.access.Needs;
import io.windrow.server.access.Role;
import io.windrow.server.idempotency.Idempotent;
import io.windrow.server.jobs.Job;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.postgres.DiskReserve;
import io.windrow.server.settings.Limits;
import io.windrow.server.settings.WindrowSettings;
import io.windrow.server.versions.Pins;
import io.windrow.server.versions.Versions;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/versions/{id}/search")
class SearchController {
    private static final int DEFAULT_HITS = 10;

    private final Search search;
    private final Versions versions;
    private final Pins pins;
    private final SearchIndexJob indexer;
    private final Jobs jobs;
    private final Limits limits;
    private final DiskReserve disk;
    private final Cache<List<String>, Boolean> recentlyIndexed = Caffeine.newBuilder()
            .maximumSize(1024)
            .expireAfterWrite(Duration.ofHours(1))
            .build();

    /**
     * Give {@code vectors} or {@code likeSamples}.
     *
     * @param exact compare with every row even if there is an index
     */
    record SearchRequest(
            String column,
            @Nullable @Size(max = 256) List<List<Double>> vectors,
            @Nullable @Size(max = 256) List<Long> likeSamples,
            @Nullable @Min(1) @Max(10_000) Integer k,
            @Nullable String where,
            @Nullable Boolean exact) {}

    /** One entry of {@code results} for each query. */
    record SearchAnswer(List<QueryHits> results, boolean exact) {}

    record QueryHits(List<Search.Hit> hits) {}

    /** One job for each query, whose result is {@code {version}}. */
    record SearchVersions(List<Job> jobs) {}

    record NewSearchIndex(String column) {}

    SearchController(
            Search search,
            Versions versions,
            Pins pins,
            SearchIndexJob indexer,
            Jobs jobs,
            WindrowSettings settings,
            DiskReserve disk) {
        this.disk = disk;
        this.search = search;
        this.versions = versions;
        this.pins = pins;
        this.indexer = indexer;
        this.jobs = jobs;
        this.limits = settings.limits();
    }

    @Needs(Role.VIEWER)
    @PostMapping
    @Operation(
            summary = "Find the rows nearest to some vectors or samples",
            description = "On a large version the first search also starts a job that builds an index.")
    SearchAnswer searchVersion(@PathVariable String id, @Valid @RequestBody SearchRequest request) {
        Search.Result found = find(id, request);
        indexIfWanted(id, request.column(), found);
        return new SearchAnswer(found.hits().stream().map(QueryHits::new).toList(), found.exact());
    }

    @Needs(Role.TRAINER)
    @PostMapping("/versions")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Search, and derive a version of the windows around each query's hits")
    SearchVersions deriveFromSearch(@PathVariable String id, @Valid @RequestBody SearchRequest request) {
        Search.Result found = find(id, request);
        RowIndex rows = versions.open(id).rowIndex();
        List<Job> derived = pins.deriveAll(
                id,
                found.hits().stream()
                        .map(hits ->
                                rows.around(hits.stream().map(Search.Hit::rowId).toList()))
                        .toList());
        indexIfWanted(id, request.column(), found);
        return new SearchVersions(derived);
    }

    @Needs(Role.TRAINER)
    @PostMapping("/index")
    @Idempotent
    @ResponseStatus(HttpStatus.ACCEPTED)
    @Operation(summary = "Prepare a column for search: read or decode its vectors, and build their index")
    Job buildSearchIndex(@PathVariable String id, @RequestBody NewSearchIndex request) {
        versions.open(id).rows(List.of(request.column()));
        return submitIndex(id, request.column());
    }

    private Job submitIndex(String id, String column) {
        return jobs.submit(
                indexer, new SearchIndexJob.Input(id, column, versions.get(id).label()));
    }

    private void indexIfWanted(String id, String column, Search.Result found) {
        List<String> key = List.of(id, column);
        // A search is a read, and must go on working while the disk has no room for an index.
        if (found.wantsIndex()
                && disk.shortage(0).isEmpty()
                && recentlyIndexed.asMap().putIfAbsent(key, true) == null) {
            try {
                submitIndex(id, column);
            } catch (RuntimeException e) {
                recentlyIndexed.invalidate(key);
                throw e;
            }
        }
    }

    private Search.Result find(String id, SearchRequest request) {
        List<List<Double>> vectors = Objects.requireNonNullElse(request.vectors(), List.of());
        List<Long> samples = Objects.requireNonNullElse(request.likeSamples(), List.of());
        if (vectors.isEmpty() == samples.isEmpty()) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/vectors",
                    "Give either vectors or like_samples, with at least one query.");
        }
        int k = Objects.requireNonNullElse(request.k(), DEFAULT_HITS);
        limits.checkIndices("k", k * (vectors.size() + samples.size()));
        Samples version = versions.open(id);
        List<Long> indices = samples.stream().map(version::absolute).toList();
        return search.find(
                version,
                new Search.Request(
                        request.column(), vectors, indices, k, request.where(), Objects.equals(request.exact(), true)));
    }
}
