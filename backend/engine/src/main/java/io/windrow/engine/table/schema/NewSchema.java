package io.windrow.engine.table.schema;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.Widening;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.paimon.schema.Schema;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** Builds the Paimon schema of a table that Windrow creates. */
public final class NewSchema {
    public static final String VIDEO_FIELDS_OPTION = "video-frame-field";

    private NewSchema() {}

    public static Schema of(List<Column> columns, Map<String, String> extraOptions) {
        if (columns.stream().allMatch(column -> BlobType.isBlobFileField(column.type()))) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "A table needs a column that is not a camera or a blob, and the source has none. Add one, such as"
                            + " an index.");
        }
        Map<String, String> options = new HashMap<>(extraOptions);
        options.put("row-tracking.enabled", "true");
        options.put("data-evolution.enabled", "true");
        List<String> videos = columns.stream()
                .filter(column -> column.content() == Column.Content.VIDEO)
                .map(Column::name)
                .toList();
        if (!videos.isEmpty()) {
            options.put(VIDEO_FIELDS_OPTION, String.join(",", videos));
        }
        Schema.Builder schema = Schema.newBuilder().options(options);
        for (Column column : columns) {
            schema.column(column.name(), stored(column.type()), column.comment());
        }
        return schema.build();
    }

    /** Refuses the names that Paimon reserves or would not read back. */
    public static void checkNames(List<Column> columns) {
        checkMembers("The source", columns.stream().map(Column::name).toList());
        Set<String> paths = new HashSet<>();
        for (Column column : columns) {
            String name = column.name();
            if (SpecialFields.isSystemField(name)) {
                throw badName("Paimon reserves the column name '%s'.".formatted(name));
            }
            if (column.content() == Column.Content.VIDEO && (name.contains(",") || !name.equals(name.trim()))) {
                throw badName("Camera '%s' has a comma in its name, or a space at one end of it.".formatted(name));
            }
            checkPaths(name, column.type(), paths);
        }
    }

    /** Paimon keeps statistics under each value's dotted Parquet path, and would mix up two that share one. */
    private static void checkPaths(String path, DataType type, Set<String> paths) {
        if (type instanceof ArrayType array) {
            checkPaths(path + ".list.element", array.getElementType(), paths);
        } else if (type instanceof MapType map) {
            checkPaths(path + ".key_value.key", map.getKeyType(), paths);
            checkPaths(path + ".key_value.value", map.getValueType(), paths);
        } else if (type instanceof RowType struct) {
            checkMembers("Struct '%s'".formatted(path), struct.getFieldNames());
            struct.getFields().forEach(member -> checkPaths(path + "." + member.name(), member.type(), paths));
        } else if (!paths.add(path)) {
            throw badName("'%s' names both a column and a part of another, which Paimon confuses.".formatted(path));
        }
    }

    private static void checkMembers(String owner, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (name.isBlank()) {
                throw badName("%s has a column with the blank name '%s'.".formatted(owner, name));
            }
            if (!seen.add(name)) {
                throw badName("%s has two columns named '%s'.".formatted(owner, name));
            }
        }
    }

    private static WindrowException badName(String problem) {
        return new WindrowException(ErrorCode.INVALID_SOURCE, problem + " Rename it in the source.");
    }

    private static DataType stored(DataType type) {
        if (type instanceof ArrayType array) {
            return array.newElementType(stored(array.getElementType()));
        }
        if (type instanceof MapType map) {
            return map.newKeyValueType(stored(map.getKeyType()), stored(map.getValueType()));
        }
        if (type instanceof RowType struct) {
            return struct.copy(struct.getFields().stream()
                    .map(field -> field.newType(stored(field.type())))
                    .toList());
        }
        return type.equals(Widening.ALWAYS_NULL) ? DataTypes.STRING() : type;
    }
}
