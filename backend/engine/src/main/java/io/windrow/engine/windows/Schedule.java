package io.windrow.engine.windows;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Searches;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Maps each sample to its anchor row. It stores stretches of anchors that are one stride apart, not single anchors, so a group whose anchors are all kept takes one entry. */
final class Schedule {
    private final long stride;
    private final long before;
    private final long after;
    private final IntArrayList groups = new IntArrayList();
    private final LongArrayList firstPositions = new LongArrayList();
    private final LongArrayList firstSamples = new LongArrayList();
    private long count;

    /** A row that a sample is built around. */
    record Anchor(int group, long position) {}

    /** @param selected by row id, or null for every anchor */
    Schedule(CheckedSpec spec, CuratedGroups index, @Nullable LongPredicate selected) {
        this.stride = spec.stride();
        var reach = spec.masks().values().stream()
                .flatMap(List::stream)
                .mapToLong(Integer::longValue)
                .summaryStatistics();
        boolean drop = spec.boundary() == Boundary.DROP;
        before = Math.max(0, -reach.getMin());
        after = Math.max(0, reach.getMax());
        BitSet stale = spec.aligned() == null ? new BitSet() : spec.aligned().droppedRows();
        int[] offsets = spec.masks().values().stream()
                .flatMap(List::stream)
                .distinct()
                .mapToInt(Integer::intValue)
                .toArray();
        for (int group = 0; group < index.groups(); group++) {
            BitSet blocked = index.skippedAnchors(group);
            if (!stale.isEmpty()) {
                blocked.or(reaching(stale, offsets, index, group));
            }
            boolean keepsAll = selected == null && blocked.isEmpty();
            long first = (Math.max(Math.max(spec.skip().head(), index.context(group)), drop ? before : 0) + stride - 1)
                    / stride
                    * stride;
            long last = index.length(group) - 1 - Math.max(spec.skip().tail(), drop ? after : 0);
            if (keepsAll && first <= last) {
                add(group, first, (last - first) / stride + 1);
            }
            for (long position = first; !keepsAll && position <= last; position += stride) {
                if ((selected == null || selected.test(index.rowId(group, position)))
                        && (blocked.isEmpty() || !blocked.get((int) position))) {
                    add(group, position, 1);
                }
            }
        }
    }

    /** The positions in a group whose windows use a stale row. A window that leaves the group uses the row at that end. */
    private static BitSet reaching(BitSet stale, int[] offsets, CuratedGroups index, int group) {
        BitSet anchors = new BitSet();
        long last = index.length(group) - 1;
        for (long position = 0; position <= last; position++) {
            if (stale.get((int) index.rowId(group, position))) {
                for (int offset : offsets) {
                    long from = position == 0 ? 0 : Math.max(0, position - offset);
                    long to = position == last ? last : Math.min(last, position - offset);
                    if (from <= to) {
                        anchors.set((int) from, (int) to + 1);
                    }
                }
            }
        }
        return anchors;
    }

    long count() {
        return count;
    }

    Anchor anchor(long sample) {
        int stretch = Searches.lastAtMost(firstSamples.size(), firstSamples::getLong, sample);
        return new Anchor(
                groups.getInt(stretch),
                firstPositions.getLong(stretch) + (sample - firstSamples.getLong(stretch)) * stride);
    }

    long samplesIn(int group) {
        return samplesBefore(group + 1) - samplesBefore(group);
    }

    /** How many samples the groups before this one have. */
    long samplesBefore(int group) {
        int next = Searches.lastAtMost(groups.size(), groups::getInt, group - 1L) + 1;
        return next < groups.size() ? firstSamples.getLong(next) : count;
    }

    void addTo(Digest digest) {
        for (int stretch = 0; stretch < groups.size(); stretch++) {
            digest.add(groups.getInt(stretch))
                    .add(firstPositions.getLong(stretch))
                    .add(length(stretch));
        }
    }

    private long length(int stretch) {
        return (stretch + 1 < groups.size() ? firstSamples.getLong(stretch + 1) : count)
                - firstSamples.getLong(stretch);
    }

    private void add(int group, long position, long anchors) {
        int last = groups.size() - 1;
        if (last < 0
                || groups.getInt(last) != group
                || firstPositions.getLong(last) + length(last) * stride != position) {
            groups.add(group);
            firstPositions.add(position);
            firstSamples.add(count);
        }
        count += anchors;
    }

    void requireComplete(CheckedSpec spec, CuratedGroups index) {
        for (int stretch = 0; stretch < groups.size(); stretch++) {
            int group = groups.getInt(stretch);
            long first = firstPositions.getLong(stretch);
            long lastComplete = index.length(group) - 1 - after;
            long complete = first < before || first > lastComplete ? 0 : (lastComplete - first) / stride + 1;
            if (complete < length(stretch)) {
                long position = first + complete * stride;
                throw new WindrowException(
                        ErrorCode.INVALID_DATA,
                        ("The window at %s reaches offset %d, outside its group of %s, and boundary is error."
                                        + " Use drop or pad, or fewer offsets.")
                                .formatted(
                                        RowNames.describe(
                                                spec.query().table(), index.rowId(group, position), spec.keys()),
                                        position < before ? -before : after,
                                        Wording.count(index.length(group), "row")));
            }
        }
    }
}
