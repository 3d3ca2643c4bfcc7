package io.windrow.engine.windows;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.Depths;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.filter.Operand;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.spec.Query;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.ValueReader;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds rows of a pinned query by the values of any columns, through Paimon's global indexes where it has them. */
final class RowLookup {
    private static final Schedule.Anchor NO_ROW = new Schedule.Anchor(-1, -1);

    private final Query query;
    private final CheckedSpec spec;
    private final CuratedGroups groups;
    private final Map<String, ColumnRead> served = new LinkedHashMap<>();
    private final FrameReader frames;

    RowLookup(CheckedSpec spec, CuratedGroups groups, List<ColumnRead> reads, FrameReader frames) {
        this.spec = spec;
        this.query = spec.query();
        this.groups = groups;
        this.frames = frames;
        reads.forEach(read -> served.put(read.column().name(), read));
    }

    BatchSource find(List<JsonNode> keys, @Nullable List<String> columns) {
        List<String> keyNames =
                keys.isEmpty() ? List.of() : List.copyOf(keys.get(0).propertyNames());
        List<Column> keyColumns = keyNames.stream().map(this::keyColumn).toList();
        Set<String> names = new LinkedHashSet<>(keyNames);
        for (String name : columns == null ? served.keySet() : columns) {
            names.add(spec.known().require(name, "/columns").name());
        }
        List<Schedule.Anchor> rows = keys.isEmpty() ? List.of() : rows(keys, keyColumns);
        List<ColumnRead> reads = names.stream().map(name -> read(name, rows)).toList();
        return BatchSource.of(
                rows.size(),
                (first, count) -> reads.stream()
                        .map(read -> OutputColumn.plain(
                                read,
                                rows.subList((int) first, (int) first + count).stream()
                                        .mapToLong(row -> groups.source(read, row.group(), row.position()))
                                        .toArray()))
                        .toList());
    }

    private List<Schedule.Anchor> rows(List<JsonNode> keys, List<Column> columns) {
        KeyCodec codec = new KeyCodec(columns.stream().map(Column::type).toList());
        List<GenericRow> values = IntStream.range(0, keys.size())
                .mapToObj(i -> values(keys.get(i), i, columns))
                .toList();
        List<ByteBuffer> wanted = new ArrayList<>();
        Map<ByteBuffer, Schedule.Anchor> found = new HashMap<>();
        for (GenericRow key : values) {
            // A null or a NaN equals no row's value, so its key is left empty.
            wanted.add(ByteBuffer.wrap(codec.encode(key) < 0 ? codec.key() : new byte[0]));
            found.put(wanted.get(wanted.size() - 1), NO_ROW);
        }
        List<String> scanned = Stream.concat(columns.stream(), spec.keys().stream())
                .map(Column::name)
                .distinct()
                .toList();
        InternalRow.FieldGetter[] place = spec.keys().stream()
                .map(key -> InternalRow.createFieldGetter(key.type(), scanned.indexOf(key.name())))
                .toArray(InternalRow.FieldGetter[]::new);
        KeyCodec groupCodec =
                new KeyCodec(spec.groupKey().stream().map(Column::type).toList());
        OrderKey.Reader orders = spec.orderKey().reader();
        Scan scan = groups.index().rowsOf(query, scanned).throughIndexes();
        for (int i = 0; i < columns.size(); i++) {
            scan = scan.where(anyOf(columns.get(i), values, i));
        }
        try (RowCursor cursor = query.table().scan(scan)) {
            while (cursor.next()) {
                ByteBuffer key = codec.encode(cursor.row()) < 0 ? ByteBuffer.wrap(codec.key()) : null;
                GenericRow own = GenericRow.of(Arrays.stream(place)
                        .map(getter -> getter.getFieldOrNull(cursor.row()))
                        .toArray());
                groupCodec.encode(own);
                Schedule.Anchor row = groups.find(groupCodec.key(), orders.at(own, place.length - 1));
                Schedule.Anchor earlier = row == null ? null : found.replace(key, row);
                if (earlier != null && !earlier.equals(NO_ROW)) {
                    throw invalid(
                            "/keys/" + wanted.indexOf(key),
                            "Several rows have %s, such as rows %d and %d. Add columns to the key until it finds one."
                                    .formatted(
                                            RowNames.describe(cursor.row(), columns),
                                            groups.rowId(earlier.group(), earlier.position()),
                                            cursor.rowId()));
                }
            }
        }
        List<Schedule.Anchor> rows =
                wanted.stream().map(key -> found.getOrDefault(key, NO_ROW)).toList();
        for (int i = 0; i < rows.size(); i++) {
            if (rows.get(i).equals(NO_ROW)) {
                throw WindrowException.field(
                        ErrorCode.NOT_FOUND,
                        "/keys/" + i,
                        "No row of this version has %s. Check the key against the table's rows."
                                .formatted(RowNames.describe(values.get(i), columns)));
            }
        }
        return rows;
    }

    private static Filter anyOf(Column column, List<GenericRow> keys, int position) {
        List<Operand.Constant> constants = keys.stream()
                .map(key -> key.getField(position))
                .distinct()
                .map(value -> Operand.Constant.of(String.valueOf(value), value))
                .toList();
        return new Filter.In(new Operand.Name(column.name(), column.type()), constants);
    }

    private static GenericRow values(JsonNode key, int number, List<Column> columns) {
        List<String> names = columns.stream().map(Column::name).toList();
        if (!key.isObject() || key.isEmpty() || !Set.copyOf(key.propertyNames()).equals(Set.copyOf(names))) {
            throw invalid(
                    "/keys/" + number,
                    "Key %d is %s. Give every key the same columns, and at least one, such as {\"index\": 5}."
                            .formatted(number, Wording.brief(key)));
        }
        GenericRow values = new GenericRow(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            JsonNode value = key.get(names.get(i));
            try {
                values.setField(i, ValueReader.fromJson(value, columns.get(i).type()));
            } catch (IllegalArgumentException e) {
                throw invalid(
                        "/keys/" + number,
                        "Key %d has %s for '%s'. Give %s."
                                .formatted(number, Wording.brief(value), names.get(i), e.getMessage()));
            }
        }
        return values;
    }

    private Column keyColumn(String name) {
        Column column = query.table().requireColumn(name, "/keys/0");
        if (!KeyCodec.isOrderable(column.type())) {
            throw invalid(
                    "/keys/0",
                    "Column '%s' is %s, which cannot be a key. Use number, text or time columns."
                            .formatted(name, Types.describe(column.type())));
        }
        return column;
    }

    /** A camera that the version does not serve takes the size of its first frame found. */
    private ColumnRead read(String name, List<Schedule.Anchor> rows) {
        TableSnapshot table = query.table();
        ColumnRead read = served.getOrDefault(
                name, groups.relabelled(ColumnRead.plain(table, spec.known().column(name))));
        if (served.containsKey(name) || !read.column().isCamera() || rows.isEmpty()) {
            return read;
        }
        long rowId = groups.rowId(rows.get(0).group(), rows.get(0).position());
        try (RowCursor cursor = table.scan(Scan.of(List.of(name)).rowIds(rowId, rowId))) {
            if (!cursor.next() || cursor.row().isNullAt(0)) {
                return read;
            }
            FrameRef first = table.blobs().frame(cursor.row().getBlob(0));
            return read.withSourceSize(frames.size(first)).withDepth(Depths.of(table, name, first, frames));
        }
    }

    private static WindrowException invalid(String pointer, String detail) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, pointer, detail);
    }
}
