package io.windrow.server.imports;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ImportResult;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteTarget;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import org.springframework.stereotype.Component;

/** Imports a source into a table. Imports into one table run one at a time. */
@Component
class ImportJob implements JobHandler<NewImport> {
    private final Importer importer;
    private final Warehouse warehouse;

    ImportJob(Importer importer, Warehouse warehouse) {
        this.warehouse = warehouse;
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
        try {
            return importer.run(input.toRequest(), job.id().toString(), job.progress());
        } catch (WindrowException e) {
            if (e.code() != ErrorCode.UNAVAILABLE || !mayHaveCommitted(input, job)) {
                throw e;
            }
            throw new WindrowException(
                    e.code(),
                    e.detail() + " The import may have been committed, so look at the table's snapshots first.",
                    e);
        }
    }

    private boolean mayHaveCommitted(NewImport input, JobContext job) {
        try {
            return WriteTarget.committedBy(
                            warehouse, TableName.parse(input.table()), job.id().toString())
                    .isPresent();
        } catch (RuntimeException unknown) {
            return true;
        }
    }
}
