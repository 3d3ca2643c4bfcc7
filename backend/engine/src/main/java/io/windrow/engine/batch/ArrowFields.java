package io.windrow.engine.batch;

import io.windrow.engine.media.Depth;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** The Arrow type of each output column. */
final class ArrowFields {
    private static final String ITEM = "item";

    private ArrowFields() {}

    static Field of(OutputColumn output, FrameFormat frames) {
        if (output instanceof OutputColumn.Computed computed) {
            return value(computed.name(), computed.column());
        }
        if (output instanceof OutputColumn.Mask mask) {
            return fixedList(mask.name(), mask.steps(), leaf(ITEM, ArrowType.Bool.INSTANCE));
        }
        if (output instanceof OutputColumn.Floats floats) {
            return tensor(floats.name(), leafType(DataTypes.FLOAT()), floats.shape(), Map.of());
        }
        OutputColumn.Stored stored = (OutputColumn.Stored) output;
        Column column = stored.read().column();
        List<Integer> shape = stored.read().shape(stored.steps());
        if (shape.isEmpty()) {
            return value(stored.name(), column);
        }
        Depth depth = stored.read().depth();
        if (depth != null) {
            ArrowType values = depth.isFloat() ? leafType(DataTypes.FLOAT()) : new ArrowType.Int(Character.SIZE, false);
            return tensor(
                    stored.name(), values, shape, Map.of("windrow.frames", "depth", "windrow.unit", depth.unit()));
        }
        if (column.isCamera() && frames == FrameFormat.JPEG) {
            Map<String, String> marks =
                    new TreeMap<>(Map.of("windrow.frames", "jpeg", "windrow.shape", compact(shape)));
            FieldType files =
                    new FieldType(true, new ArrowType.FixedSizeList(Math.max(1, stored.steps())), null, marks);
            return new Field(stored.name(), files, List.of(leaf(ITEM, ArrowType.Binary.INSTANCE)));
        }
        if (column.isCamera()) {
            return tensor(stored.name(), new ArrowType.Int(8, false), shape, Map.of());
        }
        return column.isTensor()
                ? tensor(stored.name(), leafType(column.leafType()), shape, Map.of())
                : fixedList(stored.name(), stored.steps(), value(ITEM, column));
    }

    /** The bytes that a row takes at least. */
    static double minimumBytes(Field field) {
        ArrowType type = field.getType();
        if (type instanceof ArrowType.FixedSizeList list) {
            return list.getListSize() * minimumBytes(field.getChildren().get(0));
        }
        if (type instanceof ArrowType.Struct) {
            return field.getChildren().stream()
                    .mapToDouble(ArrowFields::minimumBytes)
                    .sum();
        }
        return org.apache.arrow.vector.TypeLayout.getTypeLayout(type)
                        .getBufferLayouts()
                        .get(1)
                        .getTypeBitWidth()
                / 8.0;
    }

    private static Field tensor(String name, ArrowType element, List<Integer> shape, Map<String, String> marks) {
        Map<String, String> extension = new TreeMap<>(Map.of(
                ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME,
                "arrow.fixed_shape_tensor",
                ArrowType.ExtensionType.EXTENSION_METADATA_KEY_METADATA,
                "{\"shape\":" + compact(shape) + "}"));
        extension.putAll(marks);
        ArrowType storage = new ArrowType.FixedSizeList(shape.stream().reduce(1, Math::multiplyExact));
        return new Field(name, new FieldType(true, storage, null, extension), List.of(leaf(ITEM, element)));
    }

    private static String compact(List<Integer> shape) {
        return shape.toString().replace(" ", "");
    }

    static Field value(String name, Column column) {
        DataType type = column.type();
        DataType element = Types.elementOf(type);
        if (element != null) {
            int length = column.dimensions().get(0);
            Field item = value(ITEM, column.element());
            return length == Column.RAGGED
                    ? parent(name, ArrowType.List.INSTANCE, List.of(item))
                    : fixedList(name, length, item);
        }
        MapType map = Types.asMap(type);
        if (map != null) {
            Field key = value("key", Column.of("key", map.getKeyType()));
            List<Field> members = List.of(
                    new Field("key", FieldType.notNullable(key.getType()), key.getChildren()),
                    value("value", Column.of("value", map.getValueType())));
            Field entries = new Field("entries", FieldType.notNullable(ArrowType.Struct.INSTANCE), members);
            return parent(name, new ArrowType.Map(false), List.of(entries));
        }
        if (type instanceof RowType row) {
            List<Field> members = row.getFields().stream()
                    .map(member -> value(member.name(), Column.of(member)))
                    .toList();
            return parent(name, ArrowType.Struct.INSTANCE, members);
        }
        return leaf(
                name,
                column.isCamera() && type.is(DataTypeRoot.TINYINT) ? new ArrowType.Int(8, false) : leafType(type));
    }

    private static ArrowType leafType(DataType type) {
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case TINYINT, SMALLINT, INTEGER, BIGINT -> new ArrowType.Int(type.defaultSize() * Byte.SIZE, true);
            case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL ->
                new ArrowType.Decimal(((DecimalType) type).getPrecision(), ((DecimalType) type).getScale(), 128);
            case CHAR, VARCHAR, VARIANT -> ArrowType.Utf8.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME_WITHOUT_TIME_ZONE -> new ArrowType.Time(TimeUnit.MILLISECOND, 32);
            case TIMESTAMP_WITHOUT_TIME_ZONE -> new ArrowType.Timestamp(unit(type), null);
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> new ArrowType.Timestamp(unit(type), "UTC");
            default -> ArrowType.Binary.INSTANCE;
        };
    }

    private static TimeUnit unit(DataType timestamp) {
        return switch (Types.ticksPerMillisecond(timestamp)) {
            case 1 -> TimeUnit.MILLISECOND;
            case 1_000 -> TimeUnit.MICROSECOND;
            default -> TimeUnit.NANOSECOND;
        };
    }

    private static Field fixedList(String name, int length, Field item) {
        return parent(name, new ArrowType.FixedSizeList(length), List.of(item));
    }

    private static Field leaf(String name, ArrowType type) {
        return parent(name, type, List.of());
    }

    private static Field parent(String name, ArrowType type, List<Field> children) {
        return new Field(name, FieldType.nullable(type), children);
    }
}
