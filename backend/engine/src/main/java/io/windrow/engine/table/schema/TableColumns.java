package io.windrow.engine.table.schema;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypeRoot;

/** Reads a schema's columns, with the hints that Windrow or pypaimon left on them. */
public final class TableColumns {
    private static final Pattern PYPAIMON_FEATURE =
            Pattern.compile("LeRobot dtype=(\\w+), ?shape=\\[(\\d{1,9}(?:, ?\\d{1,9})*)?\\]");
    // Versions pinned without a layout saw only this spelling, and must keep their columns.
    private static final Pattern SPACED_FEATURE =
            Pattern.compile("LeRobot dtype=(\\w+), shape=\\[(\\d{1,9}(?:, \\d{1,9})*)?\\]");

    private TableColumns() {}

    /** The columns that the table stores. */
    public static List<Column> of(TableSchema schema) {
        return stored(schema, PYPAIMON_FEATURE);
    }

    /**
     * The columns as a snapshot without a pypaimon layout has them: a shape comment written without spaces is ignored.
     */
    public static List<Column> withoutLayout(TableSchema schema) {
        return stored(schema, SPACED_FEATURE);
    }

    private static List<Column> stored(TableSchema schema, Pattern featureComment) {
        Set<String> videos = Arrays.stream(schema.options()
                        .getOrDefault(NewSchema.VIDEO_FIELDS_OPTION, "")
                        .split(","))
                .map(String::strip)
                .collect(Collectors.toSet());
        List<Column> columns = new ArrayList<>();
        for (DataField field : schema.fields()) {
            Column column = withPypaimonHints(Column.of(field), field, featureComment);
            column = DeclaredZones.restore(column, schema.options());
            if (videos.contains(field.name())) {
                column = column.withContent(Column.Content.VIDEO);
            }
            boolean mayBeCamera = field.type().is(DataTypeRoot.BLOB);
            columns.add(mayBeCamera ? column : column.withContent(Column.Content.VALUE));
        }
        return columns;
    }

    private static Column withPypaimonHints(Column column, DataField field, Pattern featureComment) {
        Matcher feature = featureComment.matcher(Objects.requireNonNullElse(field.description(), ""));
        if (!feature.find()) {
            return column;
        }
        if (feature.group(1).equals("image")) {
            return column.withContent(Column.Content.IMAGE);
        }
        if (feature.group(2) == null || Types.elementOf(column.type()) == null) {
            return column;
        }
        return column.withShape(Arrays.stream(feature.group(2).split(", ?"))
                .map(Integer::valueOf)
                .toList());
    }
}
