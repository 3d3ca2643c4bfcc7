package io.windrow.engine.windows;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.Query;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.value.KeyCodec;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenCustomHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.paimon.data.InternalRow;

/** Reads a query's keys once, in any physical order, and checks that each group's order values rise by 1, or at least rise. */
final class GroupScan {
    private final CheckedSpec spec;
    private final List<byte[]> keys = new ArrayList<>();
    private final Object2IntOpenCustomHashMap<byte[]> groupOfKey = new Object2IntOpenCustomHashMap<>(KeyCodec.HASHING);
    private final IntArrayList latestRunOfGroup = new IntArrayList();

    // A run is rows of one group whose order values rise by 1 while their row ids rise by a fixed step.
    private final IntArrayList runGroup = new IntArrayList();
    private final LongArrayList runOrder = new LongArrayList();
    private final LongArrayList runRowId = new LongArrayList();
    private final IntArrayList runStep = new IntArrayList();
    private final IntArrayList runLength = new IntArrayList();

    private GroupScan(CheckedSpec spec) {
        this.spec = spec;
        groupOfKey.defaultReturnValue(-1);
    }

    /** The bytes of a {@link GroupIndex}. */
    static ByteBuffer run(CheckedSpec spec, Progress progress) {
        GroupScan scan = new GroupScan(spec);
        scan.read(progress);
        return scan.sortAndCheck();
    }

    private void read(Progress progress) {
        Query query = spec.query();
        List<String> names = spec.keys().stream().map(Column::name).toList();
        KeyCodec codec = new KeyCodec(spec.groupKey().stream().map(Column::type).toList());
        int orderPosition = spec.groupKey().size();
        OrderKey.Reader orders = spec.orderKey().reader();
        long left = Objects.requireNonNullElse(query.limit(), Long.MAX_VALUE);
        int group = -1;
        byte[] groupKey = null;
        OpenRun open = new OpenRun();
        try (RowCursor cursor =
                query.table().scan(Scan.of(names).where(query.where())).reportingTo(progress)) {
            while (left-- > 0 && cursor.next()) {
                InternalRow row = cursor.row();
                int faulty = codec.encode(row);
                if (faulty >= 0 || row.isNullAt(orderPosition)) {
                    int position = faulty >= 0 ? faulty : orderPosition;
                    throw new WindrowException(
                            ErrorCode.INVALID_DATA,
                            "Key column '%s' is %s in row %d, at %s. Mend the row, or leave it out with query.where."
                                    .formatted(
                                            names.get(position),
                                            row.isNullAt(position) ? "null" : "NaN",
                                            cursor.rowId(),
                                            RowNames.describe(row, spec.keys())));
                }
                long order;
                try {
                    order = orders.at(row, orderPosition);
                } catch (IllegalArgumentException e) {
                    throw new WindrowException(
                            ErrorCode.INVALID_DATA,
                            "At %s, '%s' %s. Mend the row, or leave it out with query.where."
                                    .formatted(
                                            RowNames.describe(row, spec.keys()),
                                            spec.orderKey().name(),
                                            e.getMessage()),
                            e);
                }
                if (groupKey == null || !codec.matches(groupKey)) {
                    groupKey = codec.key();
                    group = groupOf(groupKey);
                } else if (open.takes(order, cursor.rowId())) {
                    continue;
                }
                open.close();
                add(group, order, cursor.rowId());
                open.start(latestRunOfGroup.getInt(group), order, cursor.rowId());
            }
        }
        open.close();
    }

    /** The run of the last row. Most rows just continue it, and cost no more than a count. */
    private final class OpenRun {
        private int run;
        private int step;
        private int room;
        private int added;
        private long lastOrder;
        private long lastRowId;

        void start(int run, long order, long rowId) {
            this.run = run;
            step = runStep.getInt(run);
            room = Integer.MAX_VALUE - runLength.getInt(run);
            lastOrder = order;
            lastRowId = rowId;
        }

        boolean takes(long order, long rowId) {
            if (order <= lastOrder || order - lastOrder != 1 || rowId - lastRowId != step || added == room) {
                return false;
            }
            lastOrder = order;
            lastRowId = rowId;
            added++;
            return true;
        }

        void close() {
            if (added > 0) {
                runLength.set(run, runLength.getInt(run) + added);
                added = 0;
            }
        }
    }

    private int groupOf(byte[] key) {
        int group = groupOfKey.putIfAbsent(key, keys.size());
        if (group >= 0) {
            return group;
        }
        keys.add(key);
        latestRunOfGroup.add(-1);
        return keys.size() - 1;
    }

    private void add(int group, long order, long rowId) {
        int run = latestRunOfGroup.getInt(group);
        if (run >= 0) {
            int length = runLength.getInt(run);
            long distance = rowId - runRowId.getLong(run);
            long step = length == 1 ? distance : runStep.getInt(run);
            boolean follows = order > runOrder.getLong(run) && order - runOrder.getLong(run) == length;
            if (follows && distance == step * length && step <= Integer.MAX_VALUE && length < Integer.MAX_VALUE) {
                runStep.set(run, (int) step);
                runLength.set(run, length + 1);
                return;
            }
        }
        latestRunOfGroup.set(group, runGroup.size());
        runGroup.add(group);
        runOrder.add(order);
        runRowId.add(rowId);
        runStep.add(0);
        runLength.add(1);
    }

    private ByteBuffer sortAndCheck() {
        int[] runs = IntStream.range(0, runGroup.size()).toArray();
        IntArrays.mergeSort(
                runs,
                (a, b) -> runGroup.getInt(a) == runGroup.getInt(b)
                        ? Long.compare(runOrder.getLong(a), runOrder.getLong(b))
                        : Arrays.compareUnsigned(keys.get(runGroup.getInt(a)), keys.get(runGroup.getInt(b))));
        GroupIndex.Writer index = new GroupIndex.Writer();
        for (int i = 0; i < runs.length; i++) {
            int run = runs[i];
            int group = runGroup.getInt(run);
            if (i == 0 || runGroup.getInt(runs[i - 1]) != group) {
                index.startGroup(keys.get(group), runOrder.getLong(run));
            } else if (!follows(runs[i - 1], run)) {
                index.endGroup();
                index.startGroup(keys.get(group), runOrder.getLong(run));
            }
            index.addRun(runRowId.getLong(run), runStep.getInt(run), runLength.getInt(run));
            if (i == runs.length - 1 || runGroup.getInt(runs[i + 1]) != group) {
                index.endGroup();
            }
        }
        return index.finish();
    }

    /** Whether a run of rows starts right after the previous run. It throws for a repeated order value, and for a gap that the spec does not allow. */
    private boolean follows(int previous, int run) {
        long last = runOrder.getLong(previous) + runLength.getInt(previous) - 1;
        long next = runOrder.getLong(run);
        if (next > last && (next - last == 1 || spec.gaps() != Gaps.ERROR)) {
            return next - last == 1;
        }
        String group = spec.groupKey().isEmpty()
                ? "only group"
                : "group with " + RowNames.describe(spec.query().table(), runRowId.getLong(run), spec.groupKey());
        OrderKey order = spec.orderKey();
        throw new WindrowException(
                ErrorCode.INVALID_DATA,
                next <= last
                        ? ("The %s has %s %s twice. It must rise by %s %s: remove the duplicate, or add a"
                                        + " column to group_key that tells the rows apart.")
                                .formatted(
                                        group,
                                        order.name(),
                                        order.spell(next),
                                        spec.gaps() == Gaps.ERROR ? "exactly" : "at least",
                                        order.step())
                        : ("In the %s, %s jumps from %s to %s. It must rise by exactly %s, unless gaps is split, which ends"
                                        + " windows at a gap, or ignore, which takes the rows as consecutive. To skip some"
                                        + " anchors, use anchor_where.")
                                .formatted(group, order.name(), order.spell(last), order.spell(next), order.step()));
    }
}
