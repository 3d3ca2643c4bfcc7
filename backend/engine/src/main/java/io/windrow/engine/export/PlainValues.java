package io.windrow.engine.export;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericMap;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** Converts the Paimon types that Arrow and Parquet files lack: vectors become lists, and blobs become bytes. */
final class PlainValues {
    private PlainValues() {}

    /**
     * The column with plain types and no fixed lengths. A camera keeps its content, so its bytes are written as
     * unsigned.
     */
    static Column columnOf(Column column) {
        return new Column(column.name(), typeOf(column.type()), List.of(), column.content());
    }

    private static DataType typeOf(DataType type) {
        DataType element = Types.elementOf(type);
        MapType map = Types.asMap(type);
        if (element != null) {
            return DataTypes.ARRAY(typeOf(element));
        }
        if (map != null) {
            return DataTypes.MAP(typeOf(map.getKeyType()), typeOf(map.getValueType()));
        }
        if (type instanceof RowType row) {
            return new RowType(row.getFields().stream()
                    .map(member -> new DataField(member.id(), member.name(), typeOf(member.type())))
                    .toList());
        }
        return type.is(DataTypeRoot.BLOB) ? DataTypes.BYTES() : type;
    }

    static UnaryOperator<@Nullable Object> converter(DataType type) {
        return isPlain(type) ? value -> value : value -> convert(value, type);
    }

    private static boolean isPlain(DataType type) {
        DataType element = Types.elementOf(type);
        MapType map = Types.asMap(type);
        return !type.isAnyOf(DataTypeRoot.BLOB, DataTypeRoot.VECTOR)
                && (element == null || isPlain(element))
                && (map == null || (isPlain(map.getKeyType()) && isPlain(map.getValueType())))
                && (!(type instanceof RowType row)
                        || row.getFieldTypes().stream().allMatch(PlainValues::isPlain));
    }

    private static @Nullable Object convert(@Nullable Object value, DataType type) {
        if (value instanceof Blob blob) {
            return blob.toData();
        }
        if (value instanceof InternalArray array) {
            return new GenericArray(elements(array, Objects.requireNonNull(Types.elementOf(type))));
        }
        if (value instanceof InternalMap map) {
            MapType entry = Objects.requireNonNull(Types.asMap(type));
            Object[] keys = elements(map.keyArray(), entry.getKeyType());
            Object[] values = elements(map.valueArray(), entry.getValueType());
            Map<Object, Object> entries = new LinkedHashMap<>();
            IntStream.range(0, keys.length).forEach(i -> entries.put(keys[i], values[i]));
            return new GenericMap(entries);
        }
        if (value instanceof InternalRow row && type instanceof RowType members) {
            return GenericRow.of(IntStream.range(0, members.getFieldCount())
                    .mapToObj(i -> convert(
                            InternalRow.createFieldGetter(members.getTypeAt(i), i)
                                    .getFieldOrNull(row),
                            members.getTypeAt(i)))
                    .toArray());
        }
        return value;
    }

    private static Object[] elements(InternalArray array, DataType element) {
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(element.copy(true));
        return IntStream.range(0, array.size())
                .mapToObj(i -> convert(getter.getElementOrNull(array, i), element))
                .toArray();
    }
}
