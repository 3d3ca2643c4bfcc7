package io.windrow.server.imports;

import io.windrow.engine.formats.ImportResult;
import io.windrow.engine.formats.Importer;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import org.springframework.stereotype.Component;

@Component
class ImportJob implements JobHandler<NewImport> {
    private final Importer importer;

    ImportJob(Importer importer) {
        this.importer = importer;
    }

    @Override
    public String type() {
        return "import";
    }

    @Override
    public Class<NewImport> inputType() {
        return NewImport.class;
    }

    @Override
    public String title(NewImport input) {
        return "Import %s into %s".formatted(input.source(), input.table());
    }

    @Override
    public String lane(NewImport input) {
        return "table " + input.table();
    }

    @Override
    public ImportResult run(NewImport input, JobContext job) {
        return importer.run(input.toRequest(), job.id().toString(), job.progress());
    }
}
