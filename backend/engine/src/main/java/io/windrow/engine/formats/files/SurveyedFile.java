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
 * @param rowGroups the rows in each; empty where only reading tells
 */
public record SurveyedFile(
        SourceFile file, List<Column> columns, List<Long> rowGroups, Map<String, String> metadata, Opener opener) {
    /** Starts a pass. A file of text reports how many of its bytes it has read. */
    public interface Opener {
        FileRows open(LongConsumer bytesRead) throws IOException;
    }

    public FileRows open() throws IOException {
        return opener.open(bytes -> {});
    }

    /** The same rows with other columns. */
    public SurveyedFile map(List<Column> changed, UnaryOperator<InternalRow> change) {
        return new SurveyedFile(
                file, changed, rowGroups, metadata, bytes -> opener.open(bytes).map(change));
    }

    public int positionOf(String column) {
        return columns.stream().map(Column::name).toList().indexOf(column);
    }
}
