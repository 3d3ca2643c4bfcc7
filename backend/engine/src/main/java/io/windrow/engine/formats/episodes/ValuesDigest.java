package io.windrow.engine.formats.episodes;

import io.windrow.engine.table.Keys;
import io.windrow.engine.value.Digest;
import java.util.TreeSet;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** A digest of an episode's values that is the same in a file and in a table, whatever their column order and widths. */
public final class ValuesDigest {
    private final Digest digest = new Digest();

    /** Call it for a row's columns in order of their names. A null counts as a column that is not there. */
    public void add(String column, @Nullable Object value, DataType type) {
        if (value != null) {
            digest.add(column);
            add(value, type);
        }
    }

    public String hex() {
        return digest.hex();
    }

    private void add(@Nullable Object value, DataType type) {
        Long whole = Keys.wholeNumber(value instanceof Float narrow ? (Object) narrow.doubleValue() : value);
        if (value == null) {
            digest.add(0);
        } else if (whole != null) {
            digest.add(1).add(whole);
        } else if (value instanceof Number real) {
            digest.add(2).add(Double.doubleToLongBits(real.doubleValue()));
        } else if (value instanceof InternalArray list && type instanceof ArrayType listType) {
            addAll(list, listType.getElementType());
        } else if (value instanceof InternalMap map && type instanceof MapType mapType) {
            addAll(map.keyArray(), mapType.getKeyType());
            addAll(map.valueArray(), mapType.getValueType());
        } else if (value instanceof InternalRow struct && type instanceof RowType structType) {
            addMembers(struct, structType);
        } else if (value instanceof Blob image) {
            digest.add(3).add(image.toData());
        } else if (value instanceof byte[] bytes) {
            digest.add(3).add(bytes);
        } else if (value instanceof Decimal decimal) {
            digest.add(4).add(decimal.toBigDecimal().stripTrailingZeros().toString());
        } else {
            digest.add(4).add(value.toString());
        }
    }

    private void addAll(InternalArray list, DataType element) {
        InternalArray.ElementGetter getter = InternalArray.createElementGetter(element);
        digest.add(5).add(list.size());
        for (int i = 0; i < list.size(); i++) {
            add(getter.getElementOrNull(list, i), element);
        }
    }

    private void addMembers(InternalRow struct, RowType type) {
        digest.add(6);
        for (String name : new TreeSet<>(type.getFieldNames())) {
            int position = type.getFieldIndex(name);
            DataType member = type.getTypeAt(position);
            add(name, InternalRow.createFieldGetter(member, position).getFieldOrNull(struct), member);
        }
        digest.add(7);
    }
}
