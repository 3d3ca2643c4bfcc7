package io.windrow.engine.sequences;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.jspecify.annotations.Nullable;

/** One of a spec's {@code filters}. */
record RowFilter(List<String> columns, Predicate<Inputs.Row> passes) {

    /** It is empty if the filter has a fault that leaves nothing more to check. */
    static Optional<RowFilter> check(SequencesSpec.Condition written, SpecNode at, Inputs inputs) {
        if (!at.field("type").isSound()) {
            return Optional.empty();
        }
        if (written.type() == SequencesSpec.Check.SAME_LENGTH) {
            at.refuseFieldsBut(List.of("type", "columns"));
            List<String> names = inputs.lists(SpecRecords.orEmpty(written.columns()), at.field("columns"));
            return Optional.of(new RowFilter(names, row -> haveOneLength(row, names)));
        }
        at.refuseFieldsBut(List.of("type", "column", "min", "max"));
        Column column = written.type() == SequencesSpec.Check.ELEMENT_BYTES
                ? inputs.one(
                        written.column(), at.field("column"), each -> Types.isText(each.leafType()), "a column of text")
                : inputs.one(
                        written.column(),
                        at.field("column"),
                        each -> each.leafType().is(DataTypeFamily.NUMERIC),
                        "a column of numbers");
        if (column == null) {
            return Optional.empty();
        }
        double min = bound(written.min(), Double.NEGATIVE_INFINITY, column);
        double max = bound(written.max(), Double.POSITIVE_INFINITY, column);
        if (min > max && at.field("max").isSound()) {
            at.field("min")
                    .reject("is %s, above max. Swap them."
                            .formatted(at.field("min").json()));
        }
        return Optional.of(new RowFilter(
                List.of(column.name()),
                row -> allWithin(GenericRow.of(row.get(column.name())), 0, column.type(), min, max)));
    }

    /** For a float32 column the bound is rounded to float32, so that a stored 0.1 is within a bound of 0.1. */
    private static double bound(@Nullable Double given, double absent, Column column) {
        return given == null ? absent : column.leafType().is(DataTypeRoot.FLOAT) ? given.floatValue() : given;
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
