package io.windrow.server.imports;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ImportResult;
import io.windrow.engine.formats.Importer;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.table.CommitNote;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteTarget;
import io.windrow.server.jobs.JobContext;
import io.windrow.server.jobs.JobHandler;
import io.windrow.server.secrets.Secrets;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Imports a source into a table. Imports into one table run one at a time. */
@Component
class ImportJob implements JobHandler<NewImport> {
    private final Importer importer;
    private final Warehouse warehouse;
    private final Uploads uploads;

    ImportJob(Importer importer, Warehouse warehouse, Uploads uploads) {
        this.uploads = uploads;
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
        return "Import %s into %s".formatted(uploads.describe(input.source()), input.table());
    }

    @Override
    public String lane(NewImport input) {
        return JobHandler.laneOf(input.table());
    }

    @Override
    public Set<String> uses(NewImport input) {
        String source = input.source();
        return Stream.of(
                        Optional.of(input.table()),
                        Uploads.idIn(source).map(id -> Sources.UPLOAD + id),
                        Importer.tableIn(source))
                .flatMap(Optional::stream)
                .collect(Collectors.toSet());
    }

    @Override
    public ImportResult run(NewImport input, JobContext job) {
        try {
            CommitNote.Credit credit =
                    new CommitNote.Credit(Secrets.hideIn(uploads.describe(input.source())), job.author());
            return importer.run(input.toRequest(), job.id().toString(), credit, job.progress());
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
