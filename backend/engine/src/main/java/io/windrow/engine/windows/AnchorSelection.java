package io.windrow.engine.windows;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.longlong.Roaring64NavigableMap;

/** Which rows {@code anchor_row_ids} and {@code anchor_where} leave as anchors. */
final class AnchorSelection {
    private AnchorSelection() {}

    /** A test of row ids, or null when the spec keeps every anchor. */
    static @Nullable LongPredicate of(CheckedSpec spec, GroupIndex index, CacheFolder cache, Progress progress) {
        LongPredicate listed = spec.anchorRowIds() == null ? null : listed(spec, spec.anchorRowIds(), index);
        if (spec.anchorWhere() == null) {
            return listed;
        }
        LongPredicate matching = matching(spec, spec.anchorWhere(), index, cache, progress);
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

    static LongPredicate matching(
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
