package io.windrow.server.search;

import io.windrow.engine.search.Search;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.versions.Versions;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Builds the search index of one column of a version. */
@Component
class SearchIndexJob implements JobHandler<SearchIndexJob.Input> {
    private final Search search;
    private final Versions versions;

    record Input(String version, String column, String label) {}

    /** The job has nothing to report. */
    record IndexResult() {}

    SearchIndexJob(Search search, Versions versions) {
        this.search = search;
        this.versions = versions;
    }

    @Override
    public String type() {
        return "search-index";
    }

    @Override
    public Class<Input> inputType() {
        return Input.class;
    }

    @Override
    public String title(Input input) {
        return "Index %s of %s for search".formatted(input.column(), input.label());
    }

    @Override
    public Set<String> uses(Input input) {
        return versions.unheldTables(input.version());
    }

    @Override
    public IndexResult run(Input input, JobContext job) {
        search.index(versions.open(input.version()), input.column(), job.progress());
        return new IndexResult();
    }
}
