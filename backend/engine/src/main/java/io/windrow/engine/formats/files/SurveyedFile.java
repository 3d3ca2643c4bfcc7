package io.windrow.engine.formats.files;

import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.table.Column;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.InternalRow;

/**
 * A file whose columns are known.
 *
 * @param rowGroups the number of rows in each row group; empty if the file does not state it
 */
public record SurveyedFile(
        SourceFile file, List<Column> columns, List<Long> rowGroups, Map<String, String> metadata, Opener opener) {
    /**
     * Starts a pass over the rows. If the file does not state its number of rows, the pass reports the bytes that it
     * has read.
     */
    public interface Opener {
        FileRows open(LongConsumer bytesRead) throws IOException;
    }

    public FileRows open() throws IOException {
        return opener.open(bytes -> {});
    }

    /** This file with other columns, and with each row converted to them. */
    public SurveyedFile map(List<Column> changed, UnaryOperator<InternalRow> change) {
        return new SurveyedFile(
                file, changed, rowGroups, metadata, bytes -> opener.open(bytes).map(change));
    }

    public int positionOf(String column) {
        return columns.stream().map(Column::name).toList().indexOf(column);
    }
}
