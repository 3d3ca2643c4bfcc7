package io.windrow.engine.table.schema;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.DataField;
import org.jspecify.annotations.Nullable;

/**
 * Changes which video columns a table has. An overwrite adds those of a recording that was first imported without its
 * videos, and a restore puts back those of its snapshot. Paimon's {@code ALTER TABLE} cannot add one, so the next schema
 * is written directly. A REST catalog keeps schemas itself, and there nothing is changed.
 */
public final class VideoColumns {
    private VideoColumns() {}

    /** The next schema, or null if the table has every video column among these. */
    public static @Nullable TableSchema adding(FileStoreTable table, List<Column> columns) {
        List<DataField> videos = new ArrayList<>(of(table.schema()));
        int id = table.schema().highestFieldId();
        for (Column column : columns) {
            if (column.content() == Column.Content.VIDEO && !table.rowType().containsField(column.name())) {
                videos.add(new DataField(++id, column.name(), column.type(), column.comment()));
            }
        }
        return with(table, videos);
    }

    /** The next schema, or null if the table has the same video columns as it had. */
    public static @Nullable TableSchema asIn(FileStoreTable table, TableSchema earlier) {
        return with(table, of(earlier));
    }

    public static void commit(FileStoreTable table, TableName name, TableSchema next) throws Exception {
        if (!table.schemaManager().schemaExists(next.id())) {
            var unused = table.schemaManager().commit(next);
        }
        if (!table.schemaManager().schema(next.id()).fields().equals(next.fields())) {
            throw new WindrowException(
                    ErrorCode.CONFLICT,
                    "Table '%s' was altered while it was being written. Try again.".formatted(name));
        }
    }

    private static List<DataField> of(TableSchema schema) {
        Set<String> names = TableColumns.of(schema).stream()
                .filter(column -> column.content() == Column.Content.VIDEO)
                .map(Column::name)
                .collect(Collectors.toSet());
        return schema.fields().stream()
                .filter(field -> names.contains(field.name()))
                .toList();
    }

    private static @Nullable TableSchema with(FileStoreTable table, List<DataField> videos) {
        TableSchema now = table.schemaManager().schema(table.schema().id());
        List<DataField> present = of(now);
        if (ids(present).equals(ids(videos)) || table.catalogEnvironment().supportsVersionManagement()) {
            return null;
        }
        List<DataField> fields = new ArrayList<>(now.fields());
        fields.removeIf(field -> present.contains(field) && !ids(videos).contains(field.id()));
        videos.stream().filter(field -> !ids(present).contains(field.id())).forEach(fields::add);
        List<String> names = fields.stream()
                .filter(field -> ids(videos).contains(field.id()))
                .map(DataField::name)
                .toList();
        Map<String, String> options = new HashMap<>(now.options());
        options.compute(
                NewSchema.VIDEO_FIELDS_OPTION, (key, before) -> names.isEmpty() ? null : String.join(",", names));
        int highestId = ids(videos).stream().reduce(now.highestFieldId(), Math::max);
        return new TableSchema(
                now.id() + 1, fields, highestId, now.partitionKeys(), now.primaryKeys(), options, now.comment());
    }

    private static Set<Integer> ids(List<DataField> fields) {
        return fields.stream().map(DataField::id).collect(Collectors.toSet());
    }
}
