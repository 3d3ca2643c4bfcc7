package io.windrow.engine.temporal.values;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.temporal.anchors.AnchorSource;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.written.TemporalValue;
import io.windrow.engine.value.Wording;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * One of a spec's labels. It is computed from rows after the anchor time, or supplied by the anchor table.
 *
 * @param rows the rows that it is computed from, or null if it is supplied
 */
public record Label(
        DataType type, @Nullable RowSet rows, @Nullable Column supplied, Formula formula) {
    public interface Formula {
        /** Computes the label. {@code given} is the sample's value in the supplied column, if there is one. */
        @Nullable
        Object of(Value.Scope scope, @Nullable Object given);
    }

    public static Label read(
            TemporalValue written, SpecNode field, ValuesReader.Context context, @Nullable AnchorSource anchors) {
        if (written.supplied() != null) {
            return supplied(written.supplied(), written.type(), field, context, Reading.need(anchors));
        }
        boolean isRow = written.row() != null;
        if (!isRow && written.agg() == null) {
            throw Fault.UNSUPPORTED.instead(
                    field, "is %s. Give an object with agg, row or supplied.".formatted(Wording.brief(field.json())));
        }
        Reading.only(
                field,
                isRow
                        ? new String[] {"row", "rows", "fields"}
                        : new String[] {"agg", "column", "rows", "group_by", "compare", "type"});
        RowSet rows = context.rows().read(written.rows(), field.field("rows"), RowSetReader.Use.LABEL);
        if (!isRow) {
            Value value = ValuesReader.cast(Aggregation.read(written, field, rows, false), written.type(), field)
                    .guarded(field, context.rows().entity());
            return new Label(
                    value.type(), rows, null, (scope, given) -> value.formula().of(scope));
        }
        Values fields = context.read(
                written.fields(), field.field("fields"), rows.table(), ValuesReader.Role.LABEL_FIELD, "key", "time");
        Events one = new Events(
                rows,
                fields,
                1,
                Reading.choice(written.row(), field.field("row"), "first", "last")
                        .equals("last"),
                false);
        return new Label(
                one.element(context.schema().ticks()),
                rows,
                null,
                (scope, given) ->
                        Stream.of(one.of(scope).toObjectArray()).findAny().orElse(null));
    }

    private static Label supplied(
            String name, @Nullable String type, SpecNode field, ValuesReader.Context context, AnchorSource anchors) {
        Reading.only(field, "supplied", "type");
        if (!(anchors instanceof AnchorSource.Rows table)) {
            throw Fault.UNSUPPORTED.at(
                    field.field("supplied"),
                    "needs anchors from a table. Name one in anchors, or work the label out with agg.");
        }
        Column column =
                Reading.column(name, field.field("supplied"), table.query().table());
        Value value = ValuesReader.cast(
                        new Value(column.type().nullable(), table.unit(), scope -> scope.siblings()[0]), type, field)
                .guarded(field, context.rows().entity());
        return new Label(value.type(), null, column, (scope, given) -> {
            Value.Scope own = scope.at(scope.row(), 1);
            own.siblings()[0] = given;
            return value.formula().of(own);
        });
    }
}
