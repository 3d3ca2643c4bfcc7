package io.windrow.engine.formats;

import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.CommitNote;
import io.windrow.engine.table.TableWidening;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteResult;
import java.io.IOException;

/** Writes the rows of one import, whatever their format, and commits them as one snapshot. */
record ImportWriter(
        Warehouse warehouse, ImportRequest request, String jobId, CommitNote.Credit credit, Progress progress) {
    /** A failure or a cancel before the commit leaves nothing behind. */
    WriteResult write(Rows rows, Notes notes) throws IOException {
        TableWidening widening =
                rows.widensTable() ? TableWidening.toHold(rows.columns(), warehouse, request.table(), progress) : null;
        try (TableWriter writer = TableWriter.open(
                warehouse, request.table(), rows.columns(), rows.tableOptions(), request.mode(), jobId, widening)) {
            rows.numberedAfter().ifPresent(writer::appendOnlyAfter);
            rows.forEach(writer::write);
            writer.noteOrigins(rows.origins());
            writer.noteCredit(credit);
            writer.changeOptions(rows.changedOptions());
            notes.reportTo(progress);
            progress.checkCancelled();
            WriteResult result = writer.commit();
            if (!rows.indexedColumns().isEmpty()) {
                writer.index(rows.indexedColumns(), progress);
            }
            return result;
        }
    }
}
