package io.windrow.engine.temporal.tables;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.temporal.arrays.ExternalSort;
import io.windrow.engine.temporal.arrays.Keys;
import io.windrow.engine.temporal.arrays.Scatter;
import io.windrow.engine.temporal.arrays.Scratch;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Numbers a table's rows in row order, which is by time and then by key. A {@code row} here is such a number, a {@code
 * rowId} is Paimon's id, and a {@code rank} is a row's position when sorted by key alone.
 */
public final class TableIndex {
    public static final int ARRAYS = 10;

    private final Keys keys;
    private final LongBuffer rowIds;
    private final LongBuffer times;
    private final IntBuffer ranks;
    private final IntBuffer byKey;
    private final IntBuffer byRowId;
    private final LongBuffer dropped;
    private final LongBuffer sortedIds;
    private final boolean isTimed;

    /** Wraps the arrays that {@link #build} made. */
    public TableIndex(TableSpec table, List<ByteBuffer> arrays) {
        keys = Keys.of(arrays);
        rowIds = arrays.get(3).asLongBuffer();
        times = arrays.get(4).asLongBuffer();
        ranks = arrays.get(5).asIntBuffer();
        byKey = arrays.get(6).asIntBuffer();
        byRowId = arrays.get(7).asIntBuffer();
        dropped = arrays.get(8).asLongBuffer();
        sortedIds = arrays.get(9).asLongBuffer();
        isTimed = table.time() != null;
    }

    /** The rows that have a key and a time, in the order of their ids. */
    private record Scanned(Keys keys, ByteBuffer ids, LongBuffer times, ByteBuffer dropped) {}

    private static Scanned scan(TableSpec table, Ticks ticks, Scratch scratch, Progress progress) throws IOException {
        Column key = table.key();
        Column time = table.time();
        List<String> names = Stream.of(key, time)
                .filter(Objects::nonNull)
                .map(Column::name)
                .distinct()
                .toList();
        InternalRow.FieldGetter keyOf = key == null ? null : InternalRow.createFieldGetter(key.type(), 0);
        InternalRow.FieldGetter timeOf =
                time == null ? null : InternalRow.createFieldGetter(time.type(), names.size() - 1);
        Keys.Encoder encoder = new Keys.Encoder(table.keyType());
        Keys.Writer keys = new Keys.Writer(scratch);
        Scratch.Tape rowIds = scratch.tape();
        Scratch.Tape times = scratch.tape();
        long[] dropped = new long[2];
        try (RowCursor cursor =
                table.snapshot().scan(Scan.of(names).where(table.query().where()))) {
            for (cursor.reportingTo(progress); cursor.next(); ) {
                Object moment = timeOf == null ? null : timeOf.getFieldOrNull(cursor.row());
                if (!encoder.encode(keyOf == null ? (Object) cursor.rowId() : keyOf.getFieldOrNull(cursor.row()))) {
                    dropped[0]++;
                } else if (time != null && moment == null) {
                    dropped[1]++;
                } else {
                    keys.add(encoder);
                    rowIds.putLong(cursor.rowId());
                    if (time != null && moment != null) {
                        times.putLong(ticks.of(moment, time, table.unit()));
                    }
                }
            }
        }
        return new Scanned(
                Keys.of(keys.finish()), rowIds.finish(), times.finish().asLongBuffer(), Scratch.longs(dropped));
    }

    /** Scans the table and makes the arrays of its index. */
    public static List<ByteBuffer> build(TableSpec table, Ticks ticks, Scratch scratch, ExternalSort sort)
            throws IOException {
        Scanned rows = scan(table, ticks, scratch, sort.progress());
        Keys unsorted = rows.keys();
        LongBuffer ids = rows.ids().asLongBuffer();
        int count = ids.limit();
        IntBuffer scannedOfRank =
                sort.order(count, i -> unsorted.heads().get(i), unsorted.areIntegers() ? null : unsorted::compareBytes);
        Keys.Writer keys = new Keys.Writer(scratch);
        for (int rank = 0; rank < count; rank++) {
            int scanned = scannedOfRank.get(rank);
            int before = rank == 0 ? -1 : scannedOfRank.get(rank - 1);
            if (before >= 0
                    && unsorted.heads().get(before) == unsorted.heads().get(scanned)
                    && unsorted.compareBytes(before, scanned) == 0) {
                throw duplicate(table, ids.get(before), ids.get(scanned));
            }
            keys.add(unsorted.heads().get(scanned), unsorted.bytesOf(scanned));
        }
        IntBuffer rankOfRow = table.time() == null
                ? null
                : sort.order(count, rank -> rows.times().get(scannedOfRank.get(rank)), null);
        return Stream.concat(keys.finish().stream(), inRowOrder(rows, scannedOfRank, rankOfRow, scratch).stream())
                .toList();
    }

    /**
     * Builds the arrays that follow the keys. Each pass reads its input in order, so the time grows linearly with the
     * rows.
     */
    private static List<ByteBuffer> inRowOrder(
            Scanned rows, IntBuffer scannedOfRank, @Nullable IntBuffer rankOfRow, Scratch scratch) throws IOException {
        int count = scannedOfRank.limit();
        Scratch.Tape ranks = scratch.tape();
        Scatter rowOfRank = new Scatter(scratch, count, Integer.BYTES);
        for (int row = 0; row < count; row++) {
            int rank = rankOfRow == null ? row : rankOfRow.get(row);
            ranks.putInt(rank);
            rowOfRank.put(rank, row);
        }
        ByteBuffer byKey = rowOfRank.finish();
        Scatter rowOfScanned = new Scatter(scratch, count, Integer.BYTES);
        for (int rank = 0; rank < count; rank++) {
            rowOfScanned.put(scannedOfRank.get(rank), byKey.getInt(rank * Integer.BYTES));
        }
        ByteBuffer byRowId = rowOfScanned.finish();
        return List.of(
                byRow(rows.ids().asLongBuffer(), byRowId, scratch),
                byRow(rows.times(), byRowId, scratch),
                ranks.finish(),
                byKey,
                byRowId,
                rows.dropped(),
                rows.ids());
    }

    private static ByteBuffer byRow(LongBuffer scanned, ByteBuffer rowOfScanned, Scratch scratch) throws IOException {
        Scatter values = new Scatter(scratch, scanned.limit(), Long.BYTES);
        for (int i = 0; i < scanned.limit(); i++) {
            values.put(rowOfScanned.getInt(i * Integer.BYTES), scanned.get(i));
        }
        return values.finish();
    }

    private static WindrowException duplicate(TableSpec table, long first, long second) {
        Column key = Objects.requireNonNull(table.key());
        try (RowCursor cursor =
                table.snapshot().scan(Scan.of(List.of(key.name())).rowIds(first, first))) {
            JsonNode value = cursor.next() ? ValueWriter.toJson(cursor.row(), 0, key.type()) : null;
            return Fault.DUPLICATE_KEY.inData(
                    SpecNode.pointerTo("tables", table.name(), "primary_key"),
                    "In table '%s', rows %d and %d both have %s %s. Remove one, filter it out with where, or choose another primary_key."
                            .formatted(table.name(), first, second, key.name(), Wording.brief(value)));
        }
    }

    public int count() {
        return rowIds.limit();
    }

    public long rowId(int row) {
        return rowIds.get(row);
    }

    /** The row's time. In a table without times it is the earliest possible, so the row is always known. */
    public long time(int row) {
        return isTimed ? times.get(row) : Long.MIN_VALUE;
    }

    public boolean isTimed() {
        return isTimed;
    }

    public int rank(int row) {
        return isTimed ? ranks.get(row) : row;
    }

    public int withRank(int rank) {
        return isTimed ? byKey.get(rank) : rank;
    }

    public long nthSmallestId(int nth) {
        return sortedIds.get(nth);
    }

    /** The row with the nth smallest id. */
    int inIdOrder(int nth) {
        return byRowId.get(nth);
    }

    /** The row with this key, or -1. */
    public int find(Keys.Encoder key) {
        int rank = keys.find(key);
        return rank < 0 ? -1 : withRank(rank);
    }

    public long integerKey(int row) {
        return keys.heads().get(rank(row));
    }

    /** Fills an array with the keys of as many rows. */
    public void integerKeys(int[] rows, long[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = integerKey(rows[i]);
        }
    }

    /** The same for their times. */
    public void times(int[] rows, long[] into) {
        for (int i = 0; i < into.length; i++) {
            into[i] = time(rows[i]);
        }
    }

    public long keyHash(int row) {
        return keys.hash(rank(row));
    }

    public long nullKeys() {
        return dropped.get(0);
    }

    public long nullTimes() {
        return dropped.get(1);
    }
}
