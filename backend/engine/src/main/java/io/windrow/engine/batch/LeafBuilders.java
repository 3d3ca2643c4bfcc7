package io.windrow.engine.batch;

import io.windrow.engine.table.Blobs;
import io.windrow.engine.value.Types;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import org.apache.paimon.data.BinaryArray;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DecimalType;

/** Builders of the Arrow arrays that have no children. */
final class LeafBuilders {
    private LeafBuilders() {}

    static final class Booleans extends ArrayBuilder {
        private final BitSet bits = new BitSet();

        @Override
        void appendValue(DataGetters row, int position) {
            bits.set(length(), row.getBoolean(position));
        }

        @Override
        void appendBlank() {}

        @Override
        void finishValues(RecordBody body) {
            body.addBits(bits, length());
        }
    }

    static final class FixedWidth extends ArrayBuilder implements ValueSink.Numbers {
        private final DataType type;
        private final int width;
        private final GrowingBuffer values;

        FixedWidth(DataType type, RecordBody body) {
            this.type = type;
            this.width = type instanceof DecimalType ? 16 : type.is(DataTypeFamily.TIMESTAMP) ? 8 : type.defaultSize();
            this.values = new GrowingBuffer(body);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            ByteBuffer into = values.reserve(width);
            switch (type.getTypeRoot()) {
                case TINYINT -> into.put(row.getByte(position));
                case SMALLINT -> into.putShort(row.getShort(position));
                case BIGINT -> into.putLong(row.getLong(position));
                case FLOAT -> into.putFloat(row.getFloat(position));
                case DOUBLE -> into.putDouble(row.getDouble(position));
                case DECIMAL -> {
                    BigInteger unscaled =
                            Types.decimalAt(row, position, type).toBigDecimal().unscaledValue();
                    into.putLong(unscaled.longValue())
                            .putLong(unscaled.shiftRight(Long.SIZE).longValue());
                }
                case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                    into.putLong(ticks(Types.timestampAt(row, position, type)));
                default -> into.putInt(row.getInt(position));
            }
        }

        @Override
        public void addInts(int[] more, int count) {
            values.putInts(more, count);
            grow(count);
        }

        @Override
        public void addLongs(long[] more, int count) {
            ByteBuffer into = values.reserve(count * Long.BYTES);
            into.asLongBuffer().put(more, 0, count);
            into.position(into.position() + count * Long.BYTES);
            grow(count);
        }

        @Override
        boolean appendInBulk(InternalArray array) {
            boolean isWhole = array instanceof BinaryArray binary
                    ? !binary.anyNull()
                    : array instanceof GenericArray generic && generic.isPrimitiveArray();
            if (!isWhole
                    || !type.isAnyOf(
                            DataTypeRoot.TINYINT,
                            DataTypeRoot.INTEGER,
                            DataTypeRoot.BIGINT,
                            DataTypeRoot.FLOAT,
                            DataTypeRoot.DOUBLE)) {
                return false;
            }
            ByteBuffer into = values.reserve(Math.multiplyExact(width, array.size()));
            int end = into.position() + width * array.size();
            switch (type.getTypeRoot()) {
                case TINYINT -> into.put(array.toByteArray());
                case INTEGER -> into.asIntBuffer().put(array.toIntArray());
                case BIGINT -> into.asLongBuffer().put(array.toLongArray());
                case FLOAT -> into.asFloatBuffer().put(array.toFloatArray());
                default -> into.asDoubleBuffer().put(array.toDoubleArray());
            }
            into.position(end);
            return true;
        }

        private long ticks(Timestamp time) {
            try {
                return Types.ticks(time, type);
            } catch (ArithmeticException e) {
                throw new BadValue("is " + time + ", beyond what Arrow holds at that precision");
            }
        }

        @Override
        void appendBlank() {
            ByteBuffer into = values.reserve(width);
            switch (type.getTypeRoot()) {
                case FLOAT -> into.putFloat(Float.NaN);
                case DOUBLE -> into.putDouble(Double.NaN);
                default -> into.position(into.position() + width);
            }
        }

        @Override
        void finishValues(RecordBody body) {
            values.finish();
        }
    }

    static final class Bytes extends ArrayBuilder {
        private final DataType type;
        private final GrowingBuffer offsets;
        private final GrowingBuffer values;

        Bytes(DataType type, RecordBody body) {
            this.type = type;
            this.offsets = GrowingBuffer.offsets(body);
            this.values = new GrowingBuffer(body);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            byte[] bytes = switch (type.getTypeRoot()) {
                case CHAR, VARCHAR -> row.getString(position).toBytes();
                case VARIANT -> row.getVariant(position).toJson().getBytes(StandardCharsets.UTF_8);
                default -> row.getBinary(position);
            };
            values.reserve(bytes.length).put(bytes);
            offsets.putOffset(values.size());
        }

        @Override
        void appendBlank() {
            offsets.putOffset(values.size());
        }

        @Override
        void finishValues(RecordBody body) {
            offsets.finish();
            values.finish();
        }
    }

    /** A binary array whose bytes are read only when the record batch is loaded. */
    static final class LazyBlobs extends ArrayBuilder {
        private final Blobs store;
        private final RecordBody body;
        private final GrowingBuffer offsets;
        private final IntArrayList numbers = new IntArrayList();
        private long bytes;

        LazyBlobs(Blobs store, RecordBody body) {
            this.store = store;
            this.body = body;
            this.offsets = GrowingBuffer.offsets(body);
        }

        @Override
        void appendValue(DataGetters row, int position) {
            Blob blob = row.getBlob(position);
            long length = store.length(blob);
            numbers.add(body.addBlob(store, blob, length));
            bytes += length;
            offsets.putOffset(bytes);
        }

        @Override
        void appendBlank() {
            offsets.putOffset(bytes);
        }

        @Override
        void finishValues(RecordBody body) {
            offsets.finish();
            body.addBuffer(bytes, (sink, payloads) -> {
                for (int number : numbers) {
                    sink.write(ByteBuffer.wrap(payloads.blobs().get(number)));
                }
            });
        }
    }
}
