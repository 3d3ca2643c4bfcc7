package io.windrow.engine.table.pypaimon;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.schema.TableColumns;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * What pypaimon's LeRobot layout adds to a snapshot. It adds text columns, and its presence makes readers accept shape
 * comments written without spaces. A manifest stores the texts, so a version does not depend on the companion tables.
 *
 * @param digest a digest of the texts
 */
public record PypaimonLayout(String digest, List<TextColumn> textColumns) {
    /** Null if the layout would change nothing, so that versions of such a table keep their fingerprints. */
    public static @Nullable PypaimonLayout of(TableSchema schema, Companions companions) {
        List<TextColumn> columns = Stream.of("task", "subtask")
                .flatMap(name -> TextColumn.find(name, schema.logicalRowType(), companions).stream())
                .toList();
        if (columns.isEmpty() && TableColumns.of(schema).equals(TableColumns.withoutLayout(schema))) {
            return null;
        }
        Digest digest = new Digest();
        for (TextColumn column : columns) {
            digest.add(column.name()).add(column.texts().size());
            column.texts().forEach((key, text) -> digest.add(key).add(text));
        }
        return new PypaimonLayout(digest.hex(), columns);
    }

    /** The columns that readers see: the stored ones, and then the layout's text columns. */
    public static List<Column> columns(TableSchema schema, @Nullable PypaimonLayout layout) {
        if (layout == null) {
            return TableColumns.withoutLayout(schema);
        }
        List<Column> columns = TableColumns.of(schema);
        layout.textColumns().forEach(text -> columns.add(Column.of(text.name(), DataTypes.STRING())));
        return columns;
    }
}
