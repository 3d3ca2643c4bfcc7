package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.transform.WindowSource;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the rows of each sample's windows. */
final class Windows implements WindowSource {
    private final CheckedSpec spec;
    private final CuratedGroups groups;
    private final Schedule schedule;
    private final Map<String, CheckedSpec.WindowColumn> served = new LinkedHashMap<>();

    /** A window's offsets, unboxed, with their ends. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Reach(int[] offsets, int lowest, int highest) {
        static Reach of(List<Integer> boxed) {
            int[] offsets = new IntArrayList(boxed).toIntArray();
            return new Reach(offsets, Collections.min(boxed), Collections.max(boxed));
        }
    }

    /** @param reads those of the spec's columns, in their order */
    Windows(CheckedSpec spec, CuratedGroups groups, Schedule schedule, List<ColumnRead> reads) {
        this.spec = spec;
        this.groups = groups;
        this.schedule = schedule;
        for (int i = 0; i < reads.size(); i++) {
            served.put(
                    reads.get(i).column().name(),
                    new CheckedSpec.WindowColumn(
                            reads.get(i), spec.columns().get(i).offsets()));
        }
    }

    Collection<CheckedSpec.WindowColumn> columns() {
        return served.values();
    }

    @Override
    public long count() {
        return schedule.count();
    }

    List<Schedule.Anchor> anchors(long[] samples) {
        return Arrays.stream(samples).mapToObj(schedule::anchor).toList();
    }

    @Override
    public OutputColumn.Stored windows(String column, long[] samples) {
        return windows(Objects.requireNonNull(served.get(column)), anchors(samples));
    }

    @Override
    public OutputColumn.Stored atAnchors(String column, long[] samples) {
        ColumnRead read = served.containsKey(column)
                ? served.get(column).read()
                : groups.relabelled(
                        ColumnRead.plain(spec.query().table(), spec.known().column(column)));
        return windows(new CheckedSpec.WindowColumn(read, CheckedSpec.ANCHOR_ONLY), anchors(samples));
    }

    OutputColumn.Stored windows(CheckedSpec.WindowColumn column, List<Schedule.Anchor> anchors) {
        ColumnRead read = column.read();
        Reach reach = Reach.of(column.offsets());
        boolean pads = read.padValue() != null;
        long[] rowIds = new long[anchors.size() * reach.offsets.length];
        int slot = 0;
        for (Schedule.Anchor anchor : anchors) {
            int group = anchor.group();
            long own = anchor.position();
            long last = groups.length(group) - 1;
            long from = Math.max(0, Math.min(last, own + reach.lowest));
            long to = Math.max(0, Math.min(last, own + reach.highest));
            // Most windows are a plain range of rows, which takes one search and not one for each offset.
            boolean isRange = from < to && read.labels().isEmpty() && groups.areConsecutive(group, from, to);
            long origin = isRange ? groups.rowId(group, from) - from : 0;
            for (int offset : reach.offsets) {
                long nearest = Math.max(0, Math.min(last, own + offset));
                rowIds[slot++] = pads && own + offset != nearest
                        ? OutputColumn.Stored.PAD
                        : isRange ? origin + nearest : groups.source(read, group, nearest);
            }
        }
        return new OutputColumn.Stored(column.name(), read, reach.offsets.length, rowIds);
    }

    @Override
    public BitSet padding(List<Integer> offsets, long[] samples) {
        return padding(offsets, anchors(samples));
    }

    BitSet padding(List<Integer> offsets, List<Schedule.Anchor> anchors) {
        Reach reach = Reach.of(offsets);
        BitSet outside = new BitSet();
        int firstSlot = 0;
        for (Schedule.Anchor anchor : anchors) {
            long own = anchor.position();
            long length = groups.length(anchor.group());
            boolean isInside = own + reach.lowest >= 0 && own + reach.highest < length;
            for (int step = 0; !isInside && step < reach.offsets.length; step++) {
                long position = own + reach.offsets[step];
                if (position < 0 || position >= length) {
                    outside.set(firstSlot + step);
                }
            }
            firstSlot += reach.offsets.length;
        }
        return outside;
    }

    @Override
    public String describe(long sample, int offset) {
        Schedule.Anchor anchor = schedule.anchor(sample);
        long position = Math.max(0, Math.min(groups.length(anchor.group()) - 1, anchor.position() + offset));
        return RowNames.describe(spec.query().table(), groups.rowId(anchor.group(), position), spec.keys());
    }
}
