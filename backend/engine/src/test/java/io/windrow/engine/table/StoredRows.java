package io.windrow.engine.table;

import io.windrow.engine.table.schema.TableColumns;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.VideoFrameDescriptor;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** Reads what a write left in the warehouse with Paimon alone, as text that a test can spell out. */
public final class StoredRows {
    private StoredRows() {}

    /** Null when the catalog has no such table, not even a hidden one. */
    public static FileStoreTable table(Warehouse warehouse, TableName name) {
        return warehouse.tables().existingOrUnborn(name);
    }

    public static List<Column> columns(Warehouse warehouse, TableName name) {
        return TableColumns.of(table(warehouse, name).schema());
    }

    /** Each row as {@code (value, value, row id)}. */
    public static List<String> of(Warehouse warehouse, TableName name) {
        FileStoreTable table = table(warehouse, name).copy(Map.of("blob-as-descriptor", "true"));
        RowType type = SpecialFields.rowTypeWithRowId(table.rowType());
        ReadBuilder read = table.newReadBuilder().withReadType(type);
        List<String> rows = new ArrayList<>();
        try {
            read.newRead().createReader(read.newScan().plan()).forEachRemaining(row -> rows.add(text(row, type)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    private static String text(Object value, DataType type) {
        if (value instanceof InternalRow row && type instanceof RowType struct) {
            List<String> members = new ArrayList<>();
            for (int i = 0; i < struct.getFieldCount(); i++) {
                DataType member = struct.getTypeAt(i);
                members.add(text(InternalRow.createFieldGetter(member, i).getFieldOrNull(row), member));
            }
            return "(" + String.join(", ", members) + ")";
        }
        if (value instanceof InternalArray array && type instanceof ArrayType list) {
            return elements(array, list.getElementType());
        }
        if (value instanceof InternalMap map && type instanceof MapType entries) {
            return elements(map.keyArray(), entries.getKeyType()) + "="
                    + elements(map.valueArray(), entries.getValueType());
        }
        if (value instanceof Blob blob) {
            VideoFrameDescriptor frame = VideoFrameDescriptor.fromBlob(blob);
            return text(blob.toData(), type) + (frame == null ? "" : "#" + frame.frameIndex());
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : String.valueOf(value);
    }

    private static String elements(InternalArray array, DataType type) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < array.size(); i++) {
            values.add(text(InternalArray.createElementGetter(type).getElementOrNull(array, i), type));
        }
        return values.toString();
    }
}
