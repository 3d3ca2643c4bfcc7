package io.windrow.engine.sequences;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.function.Predicate;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** One of a spec's {@code filters}. */
record RowFilter(List<String> columns, Predicate<Inputs.Row> passes, ObjectNode json) {
    private static final String SAME_LENGTH = "same_length";
    private static final String BYTES = "element_bytes";
    private static final String RANGE = "element_range";

    static @Nullable RowFilter read(SpecNode field, Inputs inputs) {
        String type = field.field("type").json().asString("");
        ObjectNode json = JsonNodeFactory.instance.objectNode().put("type", type);
        if (type.equals(SAME_LENGTH)) {
            field.allowOnly(List.of("type", "columns"));
            List<String> names = inputs.several(field.field("columns"), Inputs::isList, "a list column").stream()
                    .map(Column::name)
                    .toList();
            names.forEach(json.putArray("columns")::add);
            return new RowFilter(names, row -> haveOneLength(row, names), json);
        }
        if (!type.equals(BYTES) && !type.equals(RANGE)) {
            field.field("type").expected("%s, %s or %s".formatted(SAME_LENGTH, BYTES, RANGE));
            return null;
        }
        field.allowOnly(List.of("type", "column", "min", "max"));
        Column column = type.equals(BYTES)
                ? inputs.one(field.field("column"), each -> Types.isText(each.leafType()), "a column of text")
                : inputs.one(
                        field.field("column"),
                        each -> each.leafType().is(DataTypeFamily.NUMERIC),
                        "a column of numbers");
        if (column == null) {
            return null;
        }
        json.put("column", column.name());
        double min = bound(field, "min", Double.NEGATIVE_INFINITY, column, json);
        double max = bound(field, "max", Double.POSITIVE_INFINITY, column, json);
        if (min > max) {
            field.field("min")
                    .reject("is %s, above max. Swap them."
                            .formatted(field.field("min").json()));
        }
        return new RowFilter(
                List.of(column.name()),
                row -> allWithin(GenericRow.of(row.get(column.name())), 0, column.type(), min, max),
                json);
    }

    /** In a column of float32, the bound 0.1 means that type's 0.1. */
    private static double bound(SpecNode filter, String name, double absent, Column column, ObjectNode json) {
        Double given = filter.field(name).isPresent() ? filter.field(name).number() : null;
        if (given == null) {
            return absent;
        }
        json.put(name, given);
        return column.leafType().is(DataTypeRoot.FLOAT) ? given.floatValue() : given;
    }

    private static boolean haveOneLength(Inputs.Row row, List<String> columns) {
        int[] lengths = columns.stream()
                .map(row::list)
                .mapToInt(list -> list == null ? -1 : list.size())
                .distinct()
                .toArray();
        return lengths.length == 1 && lengths[0] >= 0;
    }

    private static boolean allWithin(DataGetters values, int position, DataType type, double min, double max) {
        if (values.isNullAt(position)) {
            return false;
        }
        DataType element = Types.elementOf(type);
        if (element == null) {
            double measure = Types.isText(type)
                    ? values.getString(position).getSizeInBytes()
                    : Types.numberAt(values, position, type);
            return measure >= min && measure <= max;
        }
        InternalArray list = Types.arrayAt(values, position, type);
        for (int i = 0; i < list.size(); i++) {
            if (!allWithin(list, i, element, min, max)) {
                return false;
            }
        }
        return true;
    }
}
