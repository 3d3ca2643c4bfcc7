package io.windrow.engine.formats.arrow;

import io.windrow.engine.formats.files.TensorShape;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.convert.OrderedMap;
import io.windrow.engine.table.convert.Widening;
import io.windrow.engine.value.Texts;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.memory.util.Float16;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.ExtensionTypeVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.FixedSizeBinaryVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.BaseListVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.DecimalType;
import org.apache.paimon.types.RowType;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** How an Arrow field becomes Paimon values. Types that Paimon lacks are widened as those of Parquet are. */
record VectorDecoder(Column column, Function<FieldVector, Values> binder) {
    private static final int UINT64_DIGITS = 20;
    private static final long MILLIS_PER_DAY = 86_400_000;

    /** One record batch's values of a field. */
    interface Values {
        @Nullable
        Object at(int index);
    }

    /** A fault in one column. The reader puts the file and the row before the message. */
    static final class Unreadable extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unreadable(Field field, String problemAndFix) {
            super("column '%s' %s".formatted(field.getName(), problemAndFix));
        }
    }

    Values bind(FieldVector vector) {
        FieldVector stored = vector instanceof ExtensionTypeVector<?> extension
                ? (FieldVector) extension.getUnderlyingVector()
                : vector;
        Values present = binder.apply(stored);
        return index -> stored.isNull(index) ? null : present.at(index);
    }

    static List<VectorDecoder> ofFields(List<Field> fields, DictionaryProvider dictionaries) {
        Set<String> names = new HashSet<>();
        for (Field field : fields) {
            if (!names.add(field.getName())) {
                throw new Unreadable(field, "occurs twice. Rename one of them.");
            }
        }
        return fields.stream().map(field -> of(field, dictionaries)).toList();
    }

    private static VectorDecoder of(Field field, DictionaryProvider dictionaries) {
        if (field.getDictionary() != null) {
            FieldVector entries =
                    dictionaries.lookup(field.getDictionary().getId()).getVector();
            VectorDecoder entry = of(entries.getField(), dictionaries);
            return new VectorDecoder(entry.column().named(field.getName()), codes -> {
                Values values = entry.bind(entries);
                return index -> values.at(Objects.checkIndex(
                        (int) ((BaseIntVector) codes).getValueAsLong(index), entries.getValueCount()));
            });
        }
        ArrowType type = field.getType() instanceof ArrowType.ExtensionType extension
                ? extension.storageType()
                : field.getType();
        return switch (type.getTypeID()) {
            case List, LargeList, FixedSizeList ->
                list(field, type, of(field.getChildren().get(0), dictionaries));
            case Map -> map(field, of(field.getChildren().get(0), dictionaries));
            case Struct -> struct(field, ofFields(field.getChildren(), dictionaries));
            case Null -> leaf(field, Widening.ALWAYS_NULL, vector -> index -> null);
            case Bool -> leaf(field, DataTypes.BOOLEAN(), vector -> index -> ((BitVector) vector).get(index) != 0);
            case Int -> integer(field, (ArrowType.Int) type);
            case FloatingPoint -> floating(field, (ArrowType.FloatingPoint) type);
            case Utf8, LargeUtf8, Utf8View ->
                leaf(field, DataTypes.STRING(), vector -> index -> text(field, bytes(vector, index)));
            case Binary, LargeBinary, BinaryView, FixedSizeBinary ->
                leaf(field, DataTypes.BYTES(), vector -> index -> bytes(vector, index));
            case Decimal -> decimal(field, (ArrowType.Decimal) type);
            case Date ->
                ((ArrowType.Date) type).getUnit() == DateUnit.DAY
                        ? ticks(field, DataTypes.DATE(), Integer.SIZE, days -> (int) days)
                        : ticks(
                                field,
                                DataTypes.DATE(),
                                Long.SIZE,
                                millis -> Math.toIntExact(Math.floorDiv(millis, MILLIS_PER_DAY)));
            case Time -> time(field, (ArrowType.Time) type);
            case Timestamp -> timestamp(field, (ArrowType.Timestamp) type);
            case Duration -> ticks(field, DataTypes.BIGINT(), Long.SIZE, ticks -> ticks);
            default ->
                throw new Unreadable(
                        field, "has the type %s, which a table cannot hold. Cast it, or leave it out.".formatted(type));
        };
    }

    private static VectorDecoder leaf(Field field, DataType type, Function<FieldVector, Values> binder) {
        return new VectorDecoder(Column.of(field.getName(), type), binder);
    }

    private static VectorDecoder ticks(Field field, DataType type, int bits, LongFunction<Object> value) {
        return leaf(
                field,
                type,
                vector -> index -> value.apply(
                        bits == Long.SIZE
                                ? vector.getDataBuffer().getLong(8L * index)
                                : vector.getDataBuffer().getInt(4L * index)));
    }

    private static VectorDecoder integer(Field field, ArrowType.Int type) {
        int bits = type.getIsSigned() ? type.getBitWidth() : 2 * type.getBitWidth();
        LongFunction<Object> value = switch (bits) {
            case Byte.SIZE -> number -> (byte) number;
            case Short.SIZE -> number -> (short) number;
            case Integer.SIZE -> number -> (int) number;
            case Long.SIZE -> number -> number;
            default ->
                number -> Decimal.fromBigDecimal(new BigDecimal(Long.toUnsignedString(number)), UINT64_DIGITS, 0);
        };
        DataType stored = List.of(
                        DataTypes.TINYINT(),
                        DataTypes.SMALLINT(),
                        DataTypes.INT(),
                        DataTypes.BIGINT(),
                        DataTypes.DECIMAL(UINT64_DIGITS, 0))
                .get(Integer.numberOfTrailingZeros(bits / Byte.SIZE));
        return leaf(field, stored, vector -> index -> value.apply(((BaseIntVector) vector).getValueAsLong(index)));
    }

    private static VectorDecoder floating(Field field, ArrowType.FloatingPoint type) {
        return switch (type.getPrecision()) {
            case HALF ->
                leaf(
                        field,
                        DataTypes.FLOAT(),
                        vector ->
                                index -> Float16.toFloat(vector.getDataBuffer().getShort(2L * index)));
            case SINGLE -> leaf(field, DataTypes.FLOAT(), vector -> ((Float4Vector) vector)::get);
            case DOUBLE -> leaf(field, DataTypes.DOUBLE(), vector -> ((Float8Vector) vector)::get);
        };
    }

    private static byte[] bytes(FieldVector vector, int index) {
        return vector instanceof FixedSizeBinaryVector fixed
                ? fixed.get(index)
                : ((VariableWidthFieldVector) vector).get(index);
    }

    private static BinaryString text(Field field, byte[] bytes) {
        if (!Texts.isUtf8(bytes)) {
            throw new Unreadable(field, "has text that is not UTF-8. Write it as UTF-8, or as binary.");
        }
        return BinaryString.fromBytes(bytes);
    }

    private static VectorDecoder decimal(Field field, ArrowType.Decimal type) {
        int precision = type.getPrecision();
        int scale = type.getScale();
        if (precision > DecimalType.MAX_PRECISION || scale < 0 || scale > precision) {
            return leaf(
                    field,
                    DataTypes.STRING(),
                    vector -> index -> BinaryString.fromString(((BigDecimal) vector.getObject(index)).toPlainString()));
        }
        return leaf(field, DataTypes.DECIMAL(precision, scale), vector -> index -> {
            BigDecimal value = (BigDecimal) vector.getObject(index);
            if (value.precision() > precision) {
                throw new Unreadable(
                        field,
                        "has the value %s, which its type does not allow. Write the file again.".formatted(value));
            }
            return Decimal.fromBigDecimal(value, precision, scale);
        });
    }

    private static int digits(TimeUnit unit) {
        return 3 * unit.getFlatbufID();
    }

    private static VectorDecoder time(Field field, ArrowType.Time type) {
        int digits = digits(type.getUnit());
        long nanos = BigInteger.TEN.pow(9 - digits).longValueExact();
        if (digits <= 3) {
            return ticks(field, DataTypes.TIME(3), Integer.SIZE, ticks -> (int) (ticks * nanos / 1_000_000));
        }
        DateTimeFormatter format = DateTimeFormatter.ofPattern("HH:mm:ss." + "S".repeat(digits), Locale.ROOT);
        return ticks(
                field,
                DataTypes.STRING(),
                Long.SIZE,
                ticks -> BinaryString.fromString(format.format(LocalTime.ofNanoOfDay(ticks * nanos))));
    }

    private static VectorDecoder timestamp(Field field, ArrowType.Timestamp type) {
        int digits = digits(type.getUnit());
        long perSecond = BigInteger.TEN.pow(digits).longValueExact();
        int precision = Math.max(3, digits);
        VectorDecoder plain = ticks(
                field,
                type.getTimezone() == null
                        ? DataTypes.TIMESTAMP(precision)
                        : DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(precision),
                Long.SIZE,
                ticks -> Timestamp.fromInstant(Instant.ofEpochSecond(
                        Math.floorDiv(ticks, perSecond),
                        Math.floorMod(ticks, perSecond) * (1_000_000_000 / perSecond))));
        return new VectorDecoder(plain.column().declaredIn(type.getTimezone()), plain.binder());
    }

    private static VectorDecoder list(Field field, ArrowType type, VectorDecoder element) {
        int length = type instanceof ArrowType.FixedSizeList fixed ? fixed.getListSize() : Column.RAGGED;
        TensorShape tensor = "arrow.fixed_shape_tensor"
                        .equals(field.getMetadata().get(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_NAME))
                ? TensorShape.parse(
                        field.getMetadata().getOrDefault(ArrowType.ExtensionType.EXTENSION_METADATA_KEY_METADATA, "{}"),
                        length)
                : null;
        Column column = element.column()
                .inArrays(tensor == null ? List.of(length) : tensor.lengths())
                .named(field.getName());
        return new VectorDecoder(column, vector -> {
            IntFunction<Object[]> elements = elements(vector, element);
            return index ->
                    tensor == null ? new GenericArray(elements.apply(index)) : tensor.nest(elements.apply(index));
        });
    }

    private static IntFunction<Object[]> elements(FieldVector list, VectorDecoder element) {
        FieldVector items = list.getChildrenFromFields().get(0);
        Values values = element.bind(items);
        return index -> {
            long start = list instanceof LargeListVector large
                    ? large.getElementStartIndex(index)
                    : ((BaseListVector) list).getElementStartIndex(index);
            long end = list instanceof LargeListVector large
                    ? large.getElementEndIndex(index)
                    : ((BaseListVector) list).getElementEndIndex(index);
            Objects.checkFromToIndex(start, end, items.getValueCount());
            Object[] array = new Object[(int) (end - start)];
            Arrays.setAll(array, i -> values.at((int) start + i));
            return array;
        };
    }

    private static VectorDecoder map(Field field, VectorDecoder entry) {
        RowType pair = (RowType) entry.column().type();
        return leaf(field, DataTypes.MAP(pair.getTypeAt(0), pair.getTypeAt(1)), vector -> {
            IntFunction<Object[]> entries = elements(vector, entry);
            return index -> {
                List<GenericRow> pairs = Stream.of(entries.apply(index))
                        .map(GenericRow.class::cast)
                        .toList();
                IntFunction<GenericArray> side = i -> new GenericArray(
                        pairs.stream().map(each -> each.getField(i)).toArray());
                return new OrderedMap(side.apply(0), side.apply(1));
            };
        });
    }

    private static VectorDecoder struct(Field field, List<VectorDecoder> members) {
        if (members.isEmpty()) {
            throw new Unreadable(field, "is a struct with no members. Remove it from the source.");
        }
        return leaf(
                field,
                Widening.struct(members.stream().map(VectorDecoder::column).toList()),
                vector -> {
                    List<Values> values = IntStream.range(0, members.size())
                            .mapToObj(i -> members.get(i)
                                    .bind(vector.getChildrenFromFields().get(i)))
                            .toList();
                    return index -> GenericRow.of(
                            values.stream().map(member -> member.at(index)).toArray());
                });
    }
}
