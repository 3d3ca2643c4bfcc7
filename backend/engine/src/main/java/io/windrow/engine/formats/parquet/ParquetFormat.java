package io.windrow.engine.formats.parquet;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.Format;
import io.windrow.engine.formats.ImportContext;
import io.windrow.engine.formats.RowProgress;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowAdapter;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Widening;
import io.windrow.engine.table.WriteResult;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.JoinedRow;

/** A Parquet file, or a folder of them. The table gets every column that any of them has. */
public final class ParquetFormat implements Format {
    private static final int NAMES_IN_A_WARNING = 5;

    private record Survey(List<Column> columns, long rows) {}

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public boolean recognises(Source source) throws IOException {
        return !ParquetListing.of(source).data().isEmpty();
    }

    @Override
    public WriteResult importFrom(Source source, ImportContext context) throws IOException {
        ParquetListing.refuseOtherLayouts(source, context.request().format() != null);
        List<SourceFile> files = dataFiles(source, context.progress());
        FolderKeys keys = new FolderKeys(files);
        Survey survey = survey(source, files, keys, context.progress());
        try (TableWriter writer = context.openWriter(survey.columns(), Map.of())) {
            RowProgress progress = new RowProgress(context.progress(), survey.rows());
            for (SourceFile file : files) {
                try (ParquetFile parquet = open(source, file)) {
                    List<FolderKeys.Key> fileKeys = keys.of(file, parquet.columns());
                    InternalRow keyValues = GenericRow.of(
                            fileKeys.stream().map(FolderKeys.Key::value).toArray());
                    UnaryOperator<InternalRow> adapter =
                            RowAdapter.between(columns(parquet, fileKeys), survey.columns(), "the folder");
                    ParquetFile.Rows rows = parquet.rows();
                    for (InternalRow row = rows.next(); row != null; row = rows.next()) {
                        writer.write(adapter.apply(fileKeys.isEmpty() ? row : new JoinedRow(row, keyValues)));
                        progress.addRow();
                    }
                }
                source.release(file.path());
            }
            return context.commit(writer);
        }
    }

    private static List<SourceFile> dataFiles(Source source, Progress progress) throws IOException {
        ParquetListing listing = ParquetListing.of(source);
        if (listing.data().isEmpty()) {
            throw Source.invalid("'%s' holds no Parquet file. Name a .parquet file, or a folder that has some."
                    .formatted(source.name()));
        }
        List<String> leftOut = listing.leftOut();
        if (!leftOut.isEmpty()) {
            progress.warn(
                    "FILES_LEFT_OUT",
                    "Left out %d file(s) that are not Parquet or whose path has a name starting with '_', such as %s."
                            .formatted(
                                    leftOut.size(), leftOut.subList(0, Math.min(leftOut.size(), NAMES_IN_A_WARNING))));
        }
        return listing.data();
    }

    private static Survey survey(Source source, List<SourceFile> files, FolderKeys keys, Progress progress)
            throws IOException {
        Map<String, Column> merged = new LinkedHashMap<>();
        Map<String, String> firstFiles = new HashMap<>();
        long rows = 0;
        int done = 0;
        for (SourceFile file : files) {
            progress.checkCancelled();
            progress.report(done++, files.size(), "files");
            try (ParquetFile parquet = open(source, file)) {
                rows += parquet.rowCount();
                for (Column column : columns(parquet, keys.of(file, parquet.columns()))) {
                    Column known = merged.getOrDefault(column.name(), column);
                    Column common = Widening.common(known, column);
                    if (common == null) {
                        throw mismatch(known, firstFiles.getOrDefault(column.name(), ""), column, file.path());
                    }
                    if (!common.equals(merged.put(column.name(), common))) {
                        firstFiles.put(column.name(), file.path());
                    }
                }
            }
        }
        return new Survey(List.copyOf(merged.values()), rows);
    }

    private static ParquetFile open(Source source, SourceFile file) throws IOException {
        return ParquetFile.open(source.fetch(file.path()), file.path());
    }

    private static List<Column> columns(ParquetFile parquet, List<FolderKeys.Key> keys) {
        return Stream.concat(parquet.columns().stream(), keys.stream().map(FolderKeys.Key::column))
                .toList();
    }

    private static WindrowException mismatch(Column known, String knownFile, Column other, String otherFile) {
        return new WindrowException(
                ErrorCode.SCHEMA_MISMATCH,
                ("Column '%s' is %s in '%s' and %s in '%s', and no type holds both without loss. Give it one type, or"
                                + " import the files into separate tables.")
                        .formatted(
                                known.name(),
                                known.type().asSQLString(),
                                knownFile,
                                other.type().asSQLString(),
                                otherFile));
    }
}
