package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.job.Progress;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.value.Searches;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The query's groups after exclusions, trims and the choice of a split. It is a view of the cached index, so an edit needs no new scan. */
final class CuratedGroups {
    private final QueryGroups all;
    private final GroupEdits curation;
    /** The kept groups' numbers among the query's groups, ascending. With splits by time, a group comes once for each split that has rows of it. */
    private final int[] kept;

    private final Int2ObjectOpenHashMap<long[]> trimmed;
    private final Int2ObjectOpenHashMap<List<GroupEdits.Relabel>> relabelled;

    /** With splits by time, the part of each group in {@link #kept} that its split covers. Otherwise it is empty. */
    private final List<Part> parts;

    /** A group's rows up to the end of a split's range. The rows before the range are context, which windows may reach but which holds no anchor. */
    private record Part(String split, long context, long length) {}

    private CuratedGroups(
            QueryGroups all,
            GroupEdits curation,
            int[] kept,
            Int2ObjectOpenHashMap<long[]> trimmed,
            Int2ObjectOpenHashMap<List<GroupEdits.Relabel>> relabelled,
            List<Part> parts) {
        this.parts = parts;
        this.all = all;
        this.curation = curation;
        this.kept = kept;
        this.trimmed = trimmed;
        this.relabelled = relabelled;
    }

    static CuratedGroups of(QueryGroups all, GroupEdits curation, Progress progress) {
        Set<String> absent = new LinkedHashSet<>();
        BiFunction<byte[], JsonNode, int[]> find = (key, name) -> {
            int[] groups = all.withKey(key);
            if (groups.length == 0) {
                absent.add(name.toString());
            }
            return groups;
        };
        IntOpenHashSet gone = new IntOpenHashSet();
        curation.exclusions()
                .forEach((key, name) -> Arrays.stream(find.apply(key, name)).forEach(gone::add));
        Int2ObjectOpenHashMap<long[]> trimmed = new Int2ObjectOpenHashMap<>();
        curation.trims().forEach((key, trim) -> {
            int[] groups = find.apply(key, trim.group());
            int emptied = 0;
            for (int group : groups) {
                long skipped = all.rowsBefore(group, trim.first());
                long left = all.rowsUpTo(group, trim.last()) - skipped;
                trimmed.put(group, new long[] {skipped, left});
                emptied += left == 0 && gone.add(group) ? 1 : 0;
            }
            if (emptied > 0 && emptied == groups.length) {
                progress.warn(
                        "TRIM_LEAVES_NOTHING",
                        "The trim of group %s lies outside its rows, so the group is left out."
                                .formatted(trim.group()));
            }
        });
        Int2ObjectOpenHashMap<List<GroupEdits.Relabel>> relabelled = new Int2ObjectOpenHashMap<>();
        curation.relabels()
                .forEach((key, edits) -> Arrays.stream(
                                find.apply(key, edits.get(0).rows().group()))
                        .forEach(group -> relabelled.put(group, edits)));
        // Looking a group up notes whether it is absent.
        curation.skips().forEach((key, skips) -> {
            var unused = find.apply(key, skips.get(0).group());
        });
        if (!absent.isEmpty()) {
            progress.warn(
                    "EDIT_WITHOUT_GROUP",
                    "The query has no group %s, so those edits do nothing.".formatted(Wording.names(absent)));
        }
        int[] kept = IntStream.range(0, all.count())
                .filter(group -> !gone.contains(group))
                .toArray();
        return new CuratedGroups(all, curation, kept, trimmed, relabelled, List.of());
    }

    CuratedGroups only(IntPredicate group) {
        int[] fewer = IntStream.range(0, kept.length)
                .filter(group)
                .map(each -> kept[each])
                .toArray();
        return new CuratedGroups(all, curation, fewer, trimmed, relabelled, List.of());
    }

    /** Each group once for each range that holds some of its rows, in order of time. */
    CuratedGroups within(Map<String, TimeSplits.Range> ranges) {
        var inOrder = ranges.entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().last()))
                .toList();
        IntArrayList numbers = new IntArrayList();
        List<Part> cut = new ArrayList<>();
        for (int group = 0; group < kept.length; group++) {
            for (Map.Entry<String, TimeSplits.Range> split : inOrder) {
                long from =
                        Math.max(0, all.rowsBefore(kept[group], split.getValue().first()) - skipped(group));
                long until = Math.min(
                        length(group),
                        all.rowsUpTo(kept[group], split.getValue().last()) - skipped(group));
                if (from < until) {
                    numbers.add(kept[group]);
                    cut.add(new Part(split.getKey(), from, until));
                }
            }
        }
        return new CuratedGroups(all, curation, numbers.toIntArray(), trimmed, relabelled, cut);
    }

    /** Each group once, up to the end of its last range, with no row set apart as context. */
    CuratedGroups withContext() {
        int[] last = IntStream.range(0, parts.size())
                .filter(group -> group + 1 == kept.length || kept[group + 1] != kept[group])
                .toArray();
        return parts.isEmpty()
                ? this
                : new CuratedGroups(
                        all,
                        curation,
                        Arrays.stream(last).map(group -> kept[group]).toArray(),
                        trimmed,
                        relabelled,
                        Arrays.stream(last)
                                .mapToObj(group -> new Part(split(group), 0, length(group)))
                                .toList());
    }

    /** How many rows at the group's start are only there for windows to reach back into. */
    long context(int group) {
        return parts.isEmpty() ? 0 : parts.get(group).context();
    }

    /** The name of the split by time that this group's rows are in. */
    String split(int group) {
        return parts.get(group).split();
    }

    GroupIndex index() {
        return all.index();
    }

    int groups() {
        return kept.length;
    }

    byte[] key(int group) {
        return all.key(kept[group]);
    }

    long length(int group) {
        if (!parts.isEmpty()) {
            return parts.get(group).length();
        }
        long[] trim = trimmed.get(kept[group]);
        return trim == null ? all.length(kept[group]) : trim[1];
    }

    long order(int group, long position) {
        return all.order(kept[group], skipped(group) + position);
    }

    /** The positions in a group that come right after an ignored gap, without those in the group's context rows. */
    LongStream afterGaps(int group) {
        long skipped = skipped(group);
        return all.afterGaps(kept[group], skipped + context(group), skipped + length(group))
                .map(position -> position - skipped);
    }

    long rowId(int group, long position) {
        return all.rowId(kept[group], skipped(group) + position);
    }

    /** Whether the row ids rise by one from one position to another, as they do in most tables. */
    boolean areConsecutive(int group, long first, long last) {
        return all.areConsecutive(kept[group], skipped(group) + first, skipped(group) + last);
    }

    /** The positions in a group that its skips cover. */
    BitSet skippedAnchors(int group) {
        BitSet positions = new BitSet();
        List<GroupEdits.Stretch> skips =
                curation.skips().isEmpty() ? null : curation.skips().get(key(group));
        for (GroupEdits.Stretch skip : SpecRecords.orEmpty(skips)) {
            long from = Math.max(0, all.rowsBefore(kept[group], skip.first()) - skipped(group));
            long until = Math.max(from, all.rowsUpTo(kept[group], skip.last()) - skipped(group));
            positions.set(Math.toIntExact(from), Math.toIntExact(until));
        }
        return positions;
    }

    /** The ids of all rows. They must be below 2^31, as those of aligned rows are. */
    BitSet rowIds() {
        BitSet ids = new BitSet();
        for (int group = 0; group < groups(); group++) {
            for (long position = 0; position < length(group); position++) {
                ids.set(Math.toIntExact(rowId(group, position)));
            }
        }
        return ids;
    }

    private long skipped(int group) {
        long[] trim = trimmed.get(kept[group]);
        return trim == null ? 0 : trim[0];
    }

    /** Where a row of the query is, or null if it was curated away. */
    Schedule.@Nullable Anchor find(byte[] key, long order) {
        int number = all.holding(key, order);
        int group = Searches.lastAtMost(kept.length, each -> kept[each], number);
        if (group < 0 || kept[group] != number) {
            return null;
        }
        long position = all.rowsBefore(number, order) - skipped(group);
        return position >= 0 && position < length(group) ? new Schedule.Anchor(group, position) : null;
    }

    /** A column's read, with the values that relabels give it. */
    ColumnRead relabelled(ColumnRead read) {
        return read.withLabels(curation.labels(read.column().name()));
    }

    /** The id that a plan reads for a row of a {@link #relabelled} column: the row's own id, or the id of the value that a relabel gave it. */
    long source(ColumnRead read, int group, long position) {
        List<GroupEdits.Relabel> edits = read.labels().isEmpty() ? null : relabelled.get(kept[group]);
        long order = edits == null ? 0 : order(group, position);
        for (int i = edits == null ? -1 : edits.size() - 1; i >= 0; i--) {
            GroupEdits.Relabel edit = Objects.requireNonNull(edits).get(i);
            if (edit.column().equals(read.column().name())
                    && edit.rows().first() <= order
                    && order <= edit.rows().last()) {
                return read.labelId(edit.value());
            }
        }
        KnownColumns.Added added = read.labels().isEmpty()
                ? null
                : curation.columns().added().get(read.column().name());
        return added == null ? rowId(group, position) : read.labelId(added.byDefault());
    }
}
