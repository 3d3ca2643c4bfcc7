package io.windrow.engine.formats.parquet;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.List;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** The Parquet type that each column is written as. All but a map's keys are optional. */
final class ParquetSchema {
    private ParquetSchema() {}

    static MessageType of(List<Column> columns) {
        return new MessageType(
                "schema",
                columns.stream()
                        .map(column -> field(column, Repetition.OPTIONAL))
                        .toList());
    }

    private static Type field(Column column, Repetition repetition) {
        DataType type = column.type();
        MapType map = Types.asMap(type);
        if (Types.elementOf(type) != null) {
            return repeated(
                    column,
                    repetition,
                    LogicalTypeAnnotation.listType(),
                    "list",
                    field(column.element().named("element"), Repetition.OPTIONAL));
        }
        if (map != null) {
            return repeated(
                    column,
                    repetition,
                    LogicalTypeAnnotation.mapType(),
                    "key_value",
                    field(Column.of("key", map.getKeyType()), Repetition.REQUIRED),
                    field(Column.of("value", map.getValueType()), Repetition.OPTIONAL));
        }
        if (type instanceof RowType row) {
            return new GroupType(
                    repetition,
                    column.name(),
                    row.getFields().stream()
                            .map(member -> field(Column.of(member), Repetition.OPTIONAL))
                            .toList());
        }
        return org.apache.parquet.schema.Types.primitive(storage(type), repetition)
                .as(meaning(column))
                .named(column.name());
    }

    private static Type repeated(
            Column column, Repetition repetition, LogicalTypeAnnotation meaning, String entry, Type... members) {
        return org.apache.parquet.schema.Types.buildGroup(repetition)
                .as(meaning)
                .addField(new GroupType(Repetition.REPEATED, entry, members))
                .named(column.name());
    }

    private static PrimitiveTypeName storage(DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> PrimitiveTypeName.BOOLEAN;
            case TINYINT, SMALLINT, INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> PrimitiveTypeName.INT32;
            case BIGINT, TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> PrimitiveTypeName.INT64;
            case FLOAT -> PrimitiveTypeName.FLOAT;
            case DOUBLE -> PrimitiveTypeName.DOUBLE;
            default -> PrimitiveTypeName.BINARY;
        };
    }

    private static @Nullable LogicalTypeAnnotation meaning(Column column) {
        DataType type = column.type();
        return switch (type.getTypeRoot()) {
            case TINYINT -> LogicalTypeAnnotation.intType(Byte.SIZE, !column.isCamera());
            case SMALLINT -> LogicalTypeAnnotation.intType(Short.SIZE, true);
            case DECIMAL ->
                LogicalTypeAnnotation.decimalType(((DecimalType) type).getScale(), ((DecimalType) type).getPrecision());
            case CHAR, VARCHAR, VARIANT -> LogicalTypeAnnotation.stringType();
            case DATE -> LogicalTypeAnnotation.dateType();
            case TIME_WITHOUT_TIME_ZONE -> LogicalTypeAnnotation.timeType(false, TimeUnit.MILLIS);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> LogicalTypeAnnotation.timestampType(false, unit(type));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> LogicalTypeAnnotation.timestampType(true, unit(type));
            default -> null;
        };
    }

    private static TimeUnit unit(DataType timestamp) {
        return switch (Types.ticksPerMillisecond(timestamp)) {
            case 1 -> TimeUnit.MILLIS;
            case 1_000 -> TimeUnit.MICROS;
            default -> TimeUnit.NANOS;
        };
    }
}
