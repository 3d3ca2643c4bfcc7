package io.windrow.engine.export;

import io.windrow.engine.batch.RowStream;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes rows into one file, or into numbered ones of {@code rows_per_file} each. */
record NumberedFiles(ExportRequest request, Map<String, String> metadata, Path folder, Progress progress) {
    private static final int ROWS_PER_REPORT = 64;

    /**
     * Writes the rows from {@code start} to {@code stop}, exclusive. The stream must be at {@code start}, and that must
     * be the first row of a file.
     */
    void write(RowStream rows, long start, long stop, FileLayout layout) throws IOException {
        metadata.putAll(layout.metadata());
        long perFile = request.rowsInAFile();
        long done = start;
        do {
            String number = request.rowsPerFile() == null ? "" : String.format(Locale.ROOT, "-%05d", done / perFile);
            Path path = folder.resolve(
                    request.fileName() + number + ExportFormat.of(request).extension());
            try (RowFile file = new RowFile(path, request, layout.columns(), metadata)) {
                for (long end = done + Math.min(perFile, stop - done); done < end; done++) {
                    if (done % ROWS_PER_REPORT == 0) {
                        progress.checkCancelled();
                        progress.report(done, stop, "rows");
                    }
                    file.write(layout.rowOf(Objects.requireNonNull(rows.next())));
                }
                file.finish();
            }
        } while (done < stop);
        progress.report(stop, stop, "rows");
    }
}
