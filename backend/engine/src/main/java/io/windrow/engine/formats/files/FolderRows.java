package io.windrow.engine.formats.files;

import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.RowProgress;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.job.Handover;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Origins;
import io.windrow.engine.value.Sizes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.paimon.data.InternalRow;

/** The rows of a folder's files that {@code options.where} keeps, file after file. */
final class FolderRows implements Rows {
    private static final int ROWS_SEARCHED_FOR_A_PREVIEW = 200_000;

    private final Folder folder;
    private final Predicate<InternalRow> isWanted;
    private final boolean widensTable;
    private final Reading reading;
    private final List<Origins.ImportedFile> origins = new ArrayList<>();

    FolderRows(Folder folder, Predicate<InternalRow> isWanted, boolean widensTable, Reading reading) {
        this.folder = folder;
        this.isWanted = isWanted;
        this.widensTable = widensTable;
        this.reading = reading;
    }

    @Override
    public List<Column> columns() {
        return folder.columns();
    }

    @Override
    public boolean widensTable() {
        return widensTable;
    }

    @Override
    public List<Origins.ImportedFile> origins() {
        return origins;
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        if (reading.isPreview()) {
            readStart(action);
            return;
        }
        // This thread goes on reading while another one runs the action.
        try (Handover<InternalRow> handover = new Handover<>(action)) {
            readAll(row -> handover.add(row, Sizes.of(row)));
            handover.finish();
        }
    }

    /** Reads the first file. With {@code where}, it searches the start of the folder for rows that match. */
    private void readStart(Consumer<InternalRow> action) throws IOException {
        boolean filters = reading.options().has(Where.OPTION);
        boolean found = false;
        int left = ROWS_SEARCHED_FOR_A_PREVIEW;
        for (SurveyedFile file : filters ? folder.files() : folder.files().subList(0, 1)) {
            try (FileRows rows = file.open()) {
                for (InternalRow row; left-- > 0 && (row = rows.next()) != null; ) {
                    if (isWanted.test(row)) {
                        found = true;
                        action.accept(row);
                    }
                }
            }
        }
        if (filters && !found) {
            reading.notes()
                    .warn("NO_MATCH", "No row at the start of the source matches options.where. The import reads on.");
        }
    }

    /** Progress is counted in rows if every file states how many it has, and otherwise in bytes. */
    private void readAll(Consumer<InternalRow> action) throws IOException {
        Progress progress = reading.progress();
        boolean inRows =
                folder.files().stream().noneMatch(file -> file.rowGroups().isEmpty());
        long total = folder.files().stream()
                .mapToLong(file -> inRows
                        ? file.rowGroups().stream().mapToLong(rows -> rows).sum()
                        : file.file().bytes())
                .sum();
        RowProgress rowProgress = new RowProgress(inRows ? progress : Progress.NONE, total);
        long bytesBefore = 0;
        for (SurveyedFile file : folder.files()) {
            long before = bytesBefore;
            RowGroupCounts written = new RowGroupCounts(file.rowGroups());
            try (FileRows rows = file.opener().open(bytes -> {
                progress.checkCancelled();
                if (!inRows) {
                    progress.report(before + bytes, total, "bytes");
                }
            })) {
                for (InternalRow row = rows.next(); row != null; row = rows.next()) {
                    boolean isKept = isWanted.test(row);
                    if (isKept) {
                        action.accept(row);
                    }
                    written.addRow(isKept);
                    rowProgress.addRow();
                }
            }
            reading.source().release(file.file().path());
            origins.add(new Origins.ImportedFile(file.file().path(), written.kept()));
            bytesBefore += file.file().bytes();
        }
    }

    /** How many rows of each row group were kept. A file without row groups counts as one. */
    private static final class RowGroupCounts {
        private final List<Long> sizes;
        private final long[] kept;
        private int group;
        private long readInGroup;

        RowGroupCounts(List<Long> sizes) {
            this.sizes = sizes;
            this.kept = new long[Math.max(1, sizes.size())];
        }

        void addRow(boolean isKept) {
            while (group + 1 < kept.length && readInGroup >= sizes.get(group)) {
                group++;
                readInGroup = 0;
            }
            readInGroup++;
            kept[group] += isKept ? 1 : 0;
        }

        List<Long> kept() {
            return LongStream.of(kept).boxed().toList();
        }
    }
}
