package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.transform.WindowSource;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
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
        long[] rowIds = new long[anchors.size() * column.offsets().size()];
        int slot = 0;
        for (Schedule.Anchor anchor : anchors) {
            long last = groups.length(anchor.group()) - 1;
            for (int offset : column.offsets()) {
                long position = anchor.position() + offset;
                long nearest = Math.max(0, Math.min(last, position));
                rowIds[slot++] = read.padValue() != null && position != nearest
                        ? OutputColumn.Stored.PAD
                        : groups.source(read, anchor.group(), nearest);
            }
        }
        return new OutputColumn.Stored(column.name(), read, column.offsets().size(), rowIds);
    }

    @Override
    public BitSet padding(List<Integer> offsets, long[] samples) {
        return padding(offsets, anchors(samples));
    }

    BitSet padding(List<Integer> offsets, List<Schedule.Anchor> anchors) {
        BitSet outside = new BitSet();
        int slot = 0;
        for (Schedule.Anchor anchor : anchors) {
            long length = groups.length(anchor.group());
            for (int offset : offsets) {
                long position = anchor.position() + offset;
                if (position < 0 || position >= length) {
                    outside.set(slot);
                }
                slot++;
            }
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
