package io.windrow.engine.windows;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import org.apache.paimon.data.GenericRow;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Which rows {@code anchor_row_ids} and {@code anchor_where} leave as anchors. */
final class AnchorSelection {
    private AnchorSelection() {}

    /** A test of row ids, or null when the spec keeps every anchor. */
    static @Nullable LongPredicate of(
            CheckedSpec spec, CuratedGroups groups, CacheFolder cache, ColumnCache columns, Progress progress) {
        GroupIndex index = groups.index();
        LongPredicate listed = spec.anchorRowIds() == null ? null : listed(spec, spec.anchorRowIds(), index);
        if (spec.anchorWhere() == null) {
            return listed;
        }
        LongPredicate matching = matching(spec, spec.anchorWhere(), groups, cache, columns, progress);
        return listed == null ? matching : listed.and(matching);
    }

    private static LongPredicate listed(CheckedSpec spec, List<Long> rowIds, GroupIndex index) {
        LongOpenHashSet unseen = new LongOpenHashSet(rowIds);
        for (int group = 0; group < index.groups() && !unseen.isEmpty(); group++) {
            for (long position = 0; position < index.length(group); position++) {
                unseen.remove(index.rowId(group, position));
            }
        }
        if (!unseen.isEmpty()) {
            throw WindrowException.field(
                    ErrorCode.INVALID_SPEC,
                    "/spec/anchor_row_ids",
                    ("anchor_row_ids has ids that are not rows of the query on table '%s': %s. An overwrite renews"
                                    + " row ids; take them from the table's rows.")
                            .formatted(
                                    spec.query().table().source().table(),
                                    Wording.names(unseen.longStream()
                                            .sorted()
                                            .mapToObj(Long::toString)
                                            .toList())));
        }
        return new LongOpenHashSet(rowIds)::contains;
    }

    /** A filter sees a stored column as it is stored, and an added one with its relabels. */
    static LongPredicate matching(
            CheckedSpec spec,
            Filter filter,
            CuratedGroups groups,
            CacheFolder cache,
            ColumnCache columns,
            Progress progress) {
        return filter.columns().anyMatch(spec.known()::isAdded)
                ? matchingWithLabels(spec.known(), filter, groups, columns, progress)
                : matchingStored(spec, filter, groups.index(), cache, progress);
    }

    private static LongPredicate matchingWithLabels(
            KnownColumns known, Filter filter, CuratedGroups groups, ColumnCache columns, Progress progress) {
        List<String> names = filter.columns().distinct().toList();
        Filter.Test test = filter.bind(names::indexOf);
        List<RowValues> values =
                names.stream().map(name -> values(name, known, groups, columns)).toList();
        Roaring64NavigableMap rowIds = new Roaring64NavigableMap();
        GenericRow row = new GenericRow(names.size());
        for (int group = 0; group < groups.groups(); group++) {
            progress.checkCancelled();
            for (long position = 0; position < groups.length(group); position++) {
                for (int field = 0; field < names.size(); field++) {
                    row.setField(field, values.get(field).at(group, position));
                }
                if (test.on(row) == Filter.Truth.TRUE) {
                    rowIds.addLong(groups.rowId(group, position));
                }
            }
        }
        return rowIds::contains;
    }

    private interface RowValues {
        @Nullable
        Object at(int group, long position);
    }

    private static RowValues values(String name, KnownColumns known, CuratedGroups groups, ColumnCache columns) {
        if (name.equals(TableSnapshot.ROW_ID)) {
            return groups::rowId;
        } else if (known.added().containsKey(name)) {
            ColumnRead read = groups.relabelled(ColumnRead.plain(known.table(), known.column(name)));
            return (group, position) ->
                    read.label(groups.source(read, group, position)).value();
        }
        LongFunction<@Nullable Object> stored = columns.values(known.table(), known.column(name), null);
        return (group, position) -> stored.apply(groups.rowId(group, position));
    }

    private static LongPredicate matchingStored(
            CheckedSpec spec, Filter filter, GroupIndex index, CacheFolder cache, Progress progress) {
        String key = "anchors-" + Digest.of(spec.query().identity(), filter);
        ByteBuffer stored = cache.get(key, () -> scan(spec, filter, index, progress));
        byte[] bytes = new byte[stored.limit()];
        stored.get(0, bytes);
        Roaring64NavigableMap rowIds = new Roaring64NavigableMap();
        try {
            rowIds.deserializePortable(new java.io.DataInputStream(new ByteArrayInputStream(bytes)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rowIds::contains;
    }

    private static ByteBuffer scan(CheckedSpec spec, Filter filter, GroupIndex index, Progress progress) {
        Scan scan = index.rowsOf(spec.query(), List.of(spec.orderKey().name())).where(filter);
        Roaring64NavigableMap rowIds = new Roaring64NavigableMap();
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (RowCursor cursor = spec.query().table().scan(scan).reportingTo(progress)) {
            while (cursor.next()) {
                rowIds.addLong(cursor.rowId());
            }
            rowIds.runOptimize();
            rowIds.serializePortable(new java.io.DataOutputStream(bytes));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ByteBuffer.wrap(bytes.toByteArray());
    }
}
