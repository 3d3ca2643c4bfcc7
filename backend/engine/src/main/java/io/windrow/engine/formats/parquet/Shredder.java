package io.windrow.engine.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.Iterator;
import java.util.List;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;

/** Splits the values of one field into Parquet's leaf columns, with their repetition and definition levels. */
interface Shredder {
    void write(DataGetters row, int position, int repetition);

    /** Writes a null for the value, or for a list or struct around it. */
    void writeMissing(int repetition, int definition);

    default void writeNullable(DataGetters row, int position, int repetition, int parentDefinition) {
        if (row.isNullAt(position)) {
            writeMissing(repetition, parentDefinition);
        } else {
            write(row, position, repetition);
        }
    }

    /**
     * Makes the shredder of a column. It takes one writer from {@code leaves} for each of the column's leaves.
     *
     * @param defined the definition level of a value that is there
     * @param depth how many lists and maps hold it
     * @param leaves the writers of the schema's columns, from this field's first on
     */
    static Shredder of(Column column, int defined, int depth, Iterator<ColumnWriter> leaves) {
        DataType type = column.type();
        MapType map = Types.asMap(type);
        if (Types.elementOf(type) != null) {
            return new Lists(type, of(column.element(), defined + 2, depth + 1, leaves), defined, depth + 1);
        }
        if (map != null) {
            return new Maps(
                    of(Column.of("key", map.getKeyType()), defined + 1, depth + 1, leaves),
                    of(Column.of("value", map.getValueType()), defined + 2, depth + 1, leaves),
                    defined,
                    depth + 1);
        }
        if (type instanceof RowType row) {
            return new Structs(
                    row.getFields().stream()
                            .map(member -> of(Column.of(member), defined + 1, depth, leaves))
                            .toList(),
                    defined);
        }
        return new Leaf(type, type.getTypeRoot(), column.isCamera(), leaves.next(), defined);
    }

    record Lists(DataType type, Shredder element, int defined, int depth) implements Shredder {
        @Override
        public void write(DataGetters row, int position, int repetition) {
            InternalArray array = Types.arrayAt(row, position, type);
            int size = array.size();
            if (size == 0) {
                writeMissing(repetition, defined);
            }
            for (int i = 0; i < size; i++) {
                element.writeNullable(array, i, i == 0 ? repetition : depth, defined + 1);
            }
        }

        @Override
        public void writeMissing(int repetition, int definition) {
            element.writeMissing(repetition, definition);
        }
    }

    record Maps(Shredder key, Shredder value, int defined, int depth) implements Shredder {
        @Override
        public void write(DataGetters row, int position, int repetition) {
            InternalMap map = row.getMap(position);
            if (map.size() == 0) {
                writeMissing(repetition, defined);
            }
            for (int i = 0; i < map.size(); i++) {
                if (map.keyArray().isNullAt(i)) {
                    throw new WindrowException(
                            ErrorCode.INVALID_DATA,
                            "A map has a null key, which Parquet cannot hold. Mend the row, or leave it out with where.");
                }
                key.write(map.keyArray(), i, i == 0 ? repetition : depth);
                value.writeNullable(map.valueArray(), i, i == 0 ? repetition : depth, defined + 1);
            }
        }

        @Override
        public void writeMissing(int repetition, int definition) {
            key.writeMissing(repetition, definition);
            value.writeMissing(repetition, definition);
        }
    }

    record Structs(List<Shredder> members, int defined) implements Shredder {
        @Override
        public void write(DataGetters row, int position, int repetition) {
            writeMembers(row.getRow(position, members.size()), repetition);
        }

        void writeMembers(InternalRow row, int repetition) {
            for (int i = 0; i < members.size(); i++) {
                members.get(i).writeNullable(row, i, repetition, defined);
            }
        }

        @Override
        public void writeMissing(int repetition, int definition) {
            members.forEach(member -> member.writeMissing(repetition, definition));
        }
    }

    record Leaf(DataType type, DataTypeRoot root, boolean isPixel, ColumnWriter out, int defined) implements Shredder {
        @Override
        public void write(DataGetters row, int i, int repetition) {
            switch (root) {
                case BOOLEAN -> out.write(row.getBoolean(i), repetition, defined);
                case TINYINT ->
                    out.write(isPixel ? Byte.toUnsignedInt(row.getByte(i)) : (int) row.getByte(i), repetition, defined);
                case SMALLINT -> out.write((int) row.getShort(i), repetition, defined);
                case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE -> out.write(row.getInt(i), repetition, defined);
                case BIGINT -> out.write(row.getLong(i), repetition, defined);
                case FLOAT -> out.write(row.getFloat(i), repetition, defined);
                case DOUBLE -> out.write(row.getDouble(i), repetition, defined);
                case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    out.write(ticks(Types.timestampAt(row, i, type)), repetition, defined);
                default -> out.write(Binary.fromConstantByteArray(bytes(row, i)), repetition, defined);
            }
        }

        private byte[] bytes(DataGetters row, int i) {
            return switch (root) {
                case CHAR, VARCHAR -> row.getString(i).copy().toBytes();
                case VARIANT -> row.getVariant(i).toJson().getBytes(UTF_8);
                case DECIMAL -> Types.decimalAt(row, i, type).toUnscaledBytes();
                default -> row.getBinary(i).clone();
            };
        }

        private long ticks(Timestamp time) {
            try {
                return Types.ticks(time, type);
            } catch (ArithmeticException e) {
                throw new WindrowException(
                        ErrorCode.INVALID_DATA,
                        "The time %s is outside the years 1678 to 2261 that nanoseconds cover. Leave its row out with where."
                                .formatted(time),
                        e);
            }
        }

        @Override
        public void writeMissing(int repetition, int definition) {
            out.writeNull(repetition, definition);
        }
    }
}
