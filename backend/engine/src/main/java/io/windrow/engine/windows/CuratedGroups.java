package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.job.Progress;
import io.windrow.engine.value.Searches;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.ToIntBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The query's groups as the edits and the split leave them. It shares the index, so an edit costs no scan. */
final class CuratedGroups {
    private final GroupIndex index;
    private final Curation curation;
    /** Their numbers in the index, ascending. With splits by time, a group comes once for each that it reaches into. */
    private final int[] kept;

    private final Int2ObjectOpenHashMap<long[]> trimmed;
    private final Int2ObjectOpenHashMap<List<Curation.Relabel>> relabelled;

    /** For each of {@link #kept} with splits by time; otherwise empty. */
    private final List<Part> parts;

    /** A group up to the end of a split's range, which begins after so many rows of context. */
    private record Part(String split, long context, long length) {}

    private CuratedGroups(
            GroupIndex index,
            Curation curation,
            int[] kept,
            Int2ObjectOpenHashMap<long[]> trimmed,
            Int2ObjectOpenHashMap<List<Curation.Relabel>> relabelled,
            List<Part> parts) {
        this.parts = parts;
        this.index = index;
        this.curation = curation;
        this.kept = kept;
        this.trimmed = trimmed;
        this.relabelled = relabelled;
    }

    static CuratedGroups of(GroupIndex index, Curation curation, Progress progress) {
        Set<String> absent = new LinkedHashSet<>();
        ToIntBiFunction<byte[], JsonNode> find = (key, name) -> {
            int group = index.find(key);
            if (group < 0) {
                absent.add(name.toString());
            }
            return group;
        };
        IntOpenHashSet gone = new IntOpenHashSet();
        curation.exclusions().forEach((key, name) -> gone.add(find.applyAsInt(key, name)));
        Int2ObjectOpenHashMap<long[]> trimmed = new Int2ObjectOpenHashMap<>();
        curation.trims().forEach((key, trim) -> {
            int group = find.applyAsInt(key, trim.group());
            if (group >= 0) {
                long start = index.firstOrder(group);
                long first = Math.max(start, trim.first());
                long last = Math.min(start + index.length(group) - 1, trim.last());
                trimmed.put(group, new long[] {first - start, last - first + 1});
                if (first > last && gone.add(group)) {
                    progress.warn(
                            "TRIM_LEAVES_NOTHING",
                            "The trim of group %s lies outside its rows, so the group is left out."
                                    .formatted(trim.group()));
                }
            }
        });
        Int2ObjectOpenHashMap<List<Curation.Relabel>> relabelled = new Int2ObjectOpenHashMap<>();
        curation.relabels()
                .forEach((key, edits) ->
                        relabelled.put(find.applyAsInt(key, edits.get(0).rows().group()), edits));
        if (!absent.isEmpty()) {
            progress.warn(
                    "EDIT_WITHOUT_GROUP",
                    "The query has no group %s, so those edits do nothing.".formatted(Wording.names(absent)));
        }
        int[] kept = IntStream.range(0, index.groups())
                .filter(group -> !gone.contains(group))
                .toArray();
        return new CuratedGroups(index, curation, kept, trimmed, relabelled, List.of());
    }

    CuratedGroups only(IntPredicate group) {
        int[] fewer = IntStream.range(0, kept.length)
                .filter(group)
                .map(each -> kept[each])
                .toArray();
        return new CuratedGroups(index, curation, fewer, trimmed, relabelled, List.of());
    }

    /** Each group once for each range that holds some of its rows, in order of time. */
    CuratedGroups within(Map<String, TimeSplits.Range> ranges) {
        var inOrder = ranges.entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().until()))
                .toList();
        IntArrayList numbers = new IntArrayList();
        List<Part> cut = new ArrayList<>();
        for (int group = 0; group < kept.length; group++) {
            long first = firstOrder(group);
            for (Map.Entry<String, TimeSplits.Range> split : inOrder) {
                long from = Math.max(first, split.getValue().from());
                long until = Math.min(first + length(group), split.getValue().until());
                if (from < until) {
                    numbers.add(kept[group]);
                    cut.add(new Part(split.getKey(), from - first, until - first));
                }
            }
        }
        return new CuratedGroups(index, curation, numbers.toIntArray(), trimmed, relabelled, cut);
    }

    /** Each group once, up to the end of its last range, with no row set apart as context. */
    CuratedGroups withContext() {
        int[] last = IntStream.range(0, parts.size())
                .filter(group -> group + 1 == kept.length || kept[group + 1] != kept[group])
                .toArray();
        return parts.isEmpty()
                ? this
                : new CuratedGroups(
                        index,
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

    /** Only with splits by time. */
    String split(int group) {
        return parts.get(group).split();
    }

    GroupIndex index() {
        return index;
    }

    int groups() {
        return kept.length;
    }

    byte[] key(int group) {
        return index.key(kept[group]);
    }

    long length(int group) {
        if (!parts.isEmpty()) {
            return parts.get(group).length();
        }
        long[] trim = trimmed.get(kept[group]);
        return trim == null ? index.length(kept[group]) : trim[1];
    }

    long firstOrder(int group) {
        return index.firstOrder(kept[group]) + skipped(group);
    }

    long rowId(int group, long position) {
        return index.rowId(kept[group], skipped(group) + position);
    }

    private long skipped(int group) {
        long[] trim = trimmed.get(kept[group]);
        return trim == null ? 0 : trim[0];
    }

    /** Where a row of the query is, or null if it was curated away. */
    Schedule.@Nullable Anchor find(byte[] key, long order) {
        int number = index.find(key);
        int group = Searches.lastAtMost(kept.length, each -> kept[each], number);
        boolean inside = group >= 0
                && kept[group] == number
                && order >= firstOrder(group)
                && order - firstOrder(group) < length(group);
        return inside ? new Schedule.Anchor(group, order - firstOrder(group)) : null;
    }

    /** A column's read, with the values that relabels give it. */
    ColumnRead relabelled(ColumnRead read) {
        return read.withLabels(curation.labels(read.column().name()));
    }

    /** What a plan reads for a row of a {@link #relabelled} column: the row, or a label. */
    long source(ColumnRead read, int group, long position) {
        List<Curation.Relabel> edits = read.labels().isEmpty() ? null : relabelled.get(kept[group]);
        for (int i = edits == null ? -1 : edits.size() - 1; i >= 0; i--) {
            Curation.Relabel edit = Objects.requireNonNull(edits).get(i);
            long order = firstOrder(group) + position;
            if (edit.column().equals(read.column().name())
                    && edit.rows().first() <= order
                    && order <= edit.rows().last()) {
                return read.labelId(edit.value());
            }
        }
        return rowId(group, position);
    }
}
