package io.windrow.engine.batch;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.BitSet;
import java.util.List;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;

/** Builders of the Arrow arrays that have children. */
final class NestedBuilders {
    private NestedBuilders() {}

    /** A list, or with a fixed length a fixed-size list, which has no offsets. */
    static final class Lists extends ArrayBuilder implements ValueSink.Lists {
        private final DataType type;
        private final int fixedLength;
        private final ArrayBuilder items;
        private final GrowingBuffer offsets;

        Lists(DataType type, int fixedLength, ArrayBuilder items, RecordBody body) {
            this.type = type;
            this.fixedLength = fixedLength;
            this.items = items;
            this.offsets = GrowingBuffer.offsets(body);
        }

        @Override
        public ValueSink items() {
            return items;
        }

        @Override
        public void end(int[] lengths, int count) {
            int[] ends = new int[count];
            for (int list = count - 1, end = items.length(); list >= 0; end -= lengths[list--]) {
                ends[list] = end;
            }
            offsets.putInts(ends, count);
            grow(count);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            InternalArray array = Types.arrayAt(row, position, type);
            if (fixedLength != Column.RAGGED && array.size() != fixedLength) {
                throw new BadValue(
                        "has a list of %d where the column's shape says %d".formatted(array.size(), fixedLength));
            }
            items.appendAll(array);
            offsets.putOffset(items.length());
        }

        @Override
        void appendBlank() {
            for (int i = 0; i < fixedLength; i++) {
                items.append(null, 0);
            }
            offsets.putOffset(items.length());
        }

        @Override
        void finishValues(RecordBody body) {
            if (fixedLength == Column.RAGGED) {
                offsets.finish();
            }
            items.finish(body);
        }
    }

    static final class Maps extends ArrayBuilder {
        private final ArrayBuilder keys;
        private final ArrayBuilder values;
        private final GrowingBuffer offsets;

        Maps(ArrayBuilder keys, ArrayBuilder values, RecordBody body) {
            this.keys = keys;
            this.values = values;
            this.offsets = GrowingBuffer.offsets(body);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            InternalMap map = row.getMap(position);
            InternalArray keyArray = map.keyArray();
            InternalArray valueArray = map.valueArray();
            for (int i = 0; i < map.size(); i++) {
                if (keyArray.isNullAt(i)) {
                    throw new BadValue("has a null key, which an Arrow map cannot hold");
                }
                keys.append(keyArray, i);
                values.append(valueArray, i);
            }
            offsets.putOffset(keys.length());
        }

        @Override
        void appendBlank() {
            offsets.putOffset(keys.length());
        }

        @Override
        void finishValues(RecordBody body) {
            offsets.finish();
            body.addArray(keys.length(), new BitSet());
            keys.finish(body);
            values.finish(body);
        }
    }

    static final class Structs extends ArrayBuilder implements ValueSink.Structs {
        private final List<ArrayBuilder> members;

        Structs(List<ArrayBuilder> members) {
            this.members = members;
        }

        @Override
        public List<ArrayBuilder> members() {
            return members;
        }

        @Override
        public void end(int count) {
            grow(count);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            InternalRow struct = row.getRow(position, members.size());
            for (int i = 0; i < members.size(); i++) {
                members.get(i).append(struct, i);
            }
        }

        @Override
        void appendBlank() {
            members.forEach(member -> member.append(null, 0));
        }

        @Override
        void finishValues(RecordBody body) {
            members.forEach(member -> member.finish(body));
        }
    }
}
