package io.windrow.engine.temporal.anchors;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.temporal.arrays.ExternalSort;
import io.windrow.engine.temporal.arrays.Scratch;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Scalars;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Texts;
import io.windrow.engine.value.Wording;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Finds a version's samples, and puts them in order. */
public final class AnchorScan {
    private static final int ENTITIES_PER_CHECK = 1 << 12;
    private static final int MOST_SPLITS = 1000;
    private static final String NO_SPLIT = "";

    private final Selection spec;
    private final IndexedTables data;
    private final Scratch scratch;
    private final ExternalSort sort;
    private final TableIndex entityRows;
    private final long horizon;

    /** The last anchor time whose forward windows all end within the data. */
    private final long latest;

    private final Scratch.Tape entities;
    private final Scratch.Tape times;
    private final Scratch.Tape rowIds;
    private final Map<String, Long> counts = new LinkedHashMap<>();

    public AnchorScan(Selection spec, IndexedTables data, Scratch scratch, ExternalSort sort) throws IOException {
        this.spec = spec;
        this.data = data;
        this.scratch = scratch;
        this.sort = sort;
        this.entityRows = data.index(spec.entity());
        this.horizon =
                spec.lookingAhead().stream().mapToLong(RowSet::until).max().orElse(0);
        this.latest = spec.lookingAhead().stream()
                .mapToLong(rows -> Ticks.plus(
                        Objects.requireNonNullElseGet(spec.dataEnd(), () -> rows.endOfData(data)), -rows.until()))
                .min()
                .orElse(Long.MAX_VALUE);
        this.entities = scratch.tape();
        this.times = scratch.tape();
        this.rowIds = scratch.tape();
        spec.splits().stream().map(TimeSplit::name).filter(this::isKept).forEach(name -> counts.put(name, 0L));
    }

    /**
     * Returns the arrays of entities, times and anchor row ids, and then the size of each split as JSON.
     *
     * @param columns the carried and supplied columns, which break ties between samples of one entity and time
     */
    public List<ByteBuffer> run(Map<Column, LongFunction<@Nullable Object>> columns) throws IOException {
        if (spec.anchors() instanceof AnchorSource.Rows rows) {
            fromRows(rows, columns);
        } else {
            fromTimes(((AnchorSource.Times) spec.anchors()).times());
        }
        return List.of(
                entities.finish(),
                times.finish(),
                rowIds.finish(),
                UTF_8.encode(JsonMapper.shared().writeValueAsString(counts)));
    }

    private boolean isKept(String split) {
        return spec.split() == null || spec.split().equals(split);
    }

    /** The split that an anchor time falls in, or null if that time gives no samples. */
    private @Nullable String splitAt(long time) {
        if (time > latest || spec.splits().isEmpty()) {
            return time > latest ? null : NO_SPLIT;
        }
        return spec.splits().stream()
                .filter(split -> split.holds(time, horizon))
                .map(TimeSplit::name)
                .filter(this::isKept)
                .findAny()
                .orElse(null);
    }

    private boolean meetsRequirements(int entity, long time) {
        for (RowSet rows : spec.require()) {
            if (rows.isEmpty(data, entity, time)) {
                return false;
            }
        }
        return true;
    }

    private void fromTimes(List<Long> all) throws IOException {
        long done = 0;
        for (String split : spec.splits().isEmpty() ? List.of(NO_SPLIT) : List.copyOf(counts.keySet())) {
            for (long time :
                    all.stream().filter(each -> split.equals(splitAt(each))).toList()) {
                int before = entities.size();
                for (int rank = 0; rank < entityRows.count(); rank++) {
                    if (rank % ENTITIES_PER_CHECK == 0) {
                        sort.progress().checkCancelled();
                    }
                    int entity = entityRows.withRank(rank);
                    if (spec.isEligible(data, entity, time) && meetsRequirements(entity, time)) {
                        entities.putInt(entity);
                        times.putLong(time);
                    }
                }
                int added = (entities.size() - before) / Integer.BYTES;
                counts.computeIfPresent(split, (name, count) -> count + added);
                sort.progress().report(++done, all.size(), "times");
            }
        }
    }

    /** The rows kept from the anchor table, in table order. {@code splits} holds positions in {@code names}. */
    private record Found(
            IntBuffer entities, LongBuffer times, LongBuffer rowIds, IntBuffer splits, List<String> names) {}

    private Found scan(AnchorSource.Rows source) throws IOException {
        List<String> scanned = Stream.of(source.entity(), source.time(), source.split())
                .filter(Objects::nonNull)
                .map(Column::name)
                .distinct()
                .toList();
        Function<@Nullable Column, InternalRow.FieldGetter> getter = column -> column == null
                ? row -> null
                : InternalRow.createFieldGetter(column.type(), scanned.indexOf(column.name()));
        InternalRow.FieldGetter keyOf = getter.apply(source.entity());
        InternalRow.FieldGetter timeOf = getter.apply(source.time());
        InternalRow.FieldGetter splitOf = getter.apply(source.split());
        List<Scratch.Tape> tapes = List.of(scratch.tape(), scratch.tape(), scratch.tape(), scratch.tape());
        Map<String, Integer> numbers = new LinkedHashMap<>();
        EntityFinder finder = new EntityFinder(spec, data, source.entity().type());
        try (RowCursor cursor = source.query()
                .table()
                .scan(Scan.of(scanned).where(source.query().where()))) {
            for (cursor.reportingTo(sort.progress()); cursor.next(); ) {
                Supplier<String> place = () -> "Row %d of table '%s'"
                        .formatted(
                                cursor.rowId(), source.query().table().source().table());
                Object moment = timeOf.getFieldOrNull(cursor.row());
                if (source.time() != null && moment == null) {
                    throw Fault.NULL_ANCHOR_TIME.inData(
                            "/spec/anchors/time",
                            "%s has no %s. Leave it out with where."
                                    .formatted(place.get(), source.time().name()));
                }
                long time = moment == null
                        ? 0
                        : data.ticks().of(moment, Objects.requireNonNull(source.time()), source.unit());
                int entity = finder.find(keyOf.getFieldOrNull(cursor.row()), time, "/spec/anchors/entity", place);
                String split = splitAt(time);
                if (split != null && source.split() != null) {
                    split = Optional.of(namedSplit(splitOf.getFieldOrNull(cursor.row()), numbers.size(), place))
                            .filter(this::isKept)
                            .orElse(null);
                }
                if (split != null && meetsRequirements(entity, time)) {
                    numbers.putIfAbsent(split, numbers.size());
                    tapes.get(0).putInt(entity);
                    tapes.get(1).putLong(time);
                    tapes.get(2).putLong(cursor.rowId());
                    tapes.get(3).putInt(Objects.requireNonNull(numbers.get(split)));
                }
            }
        }
        return new Found(
                tapes.get(0).finish().asIntBuffer(),
                tapes.get(1).finish().asLongBuffer(),
                tapes.get(2).finish().asLongBuffer(),
                tapes.get(3).finish().asIntBuffer(),
                List.copyOf(numbers.keySet()));
    }

    private static String namedSplit(@Nullable Object name, int namesSoFar, Supplier<String> place) {
        if (name == null || namesSoFar > MOST_SPLITS) {
            throw Fault.BAD_SPLIT.inData(
                    "/spec/anchors/split",
                    "%s has the split %s. Give each row one of up to %d names, or leave it out with where."
                            .formatted(place.get(), Wording.brief(name), MOST_SPLITS));
        }
        return name.toString();
    }

    private void fromRows(AnchorSource.Rows source, Map<Column, LongFunction<@Nullable Object>> columns)
            throws IOException {
        Found found = scan(source);
        if (source.split() != null) {
            found.names().stream().sorted(Comparator.comparing(Texts::stored)).forEach(name -> counts.put(name, 0L));
        }
        int[] places = found.names().stream()
                .mapToInt(List.copyOf(counts.keySet())::indexOf)
                .toArray();
        IntComparator ties = (one, other) -> {
            int order = Long.compare(found.times().get(one), found.times().get(other));
            order = order != 0
                    ? order
                    : Integer.compare(
                            entityRows.rank(found.entities().get(one)),
                            entityRows.rank(found.entities().get(other)));
            return order != 0
                    ? order
                    : compareColumns(
                            columns, found.rowIds().get(one), found.rowIds().get(other));
        };
        IntBuffer order = sort.order(
                found.entities().limit(), row -> places[found.splits().get(row)], ties);
        for (int sample = 0; sample < order.limit(); sample++) {
            int row = order.get(sample);
            entities.putInt(found.entities().get(row));
            times.putLong(found.times().get(row));
            rowIds.putLong(found.rowIds().get(row));
            counts.computeIfPresent(found.names().get(found.splits().get(row)), (name, count) -> count + 1);
        }
    }

    /** Compares two anchor rows column by column. Nulls come first, and lists and structs compare as JSON text. */
    private static int compareColumns(Map<Column, LongFunction<@Nullable Object>> columns, long one, long other) {
        for (Map.Entry<Column, LongFunction<@Nullable Object>> column : columns.entrySet()) {
            DataType type = column.getKey().type();
            Comparator<Object> values = KeyCodec.isOrderable(type)
                    ? Scalars::compare
                    : Comparator.comparing(value -> Scalars.json(value, type).toString());
            int order = Comparator.nullsFirst(values)
                    .compare(column.getValue().apply(one), column.getValue().apply(other));
            if (order != 0) {
                return order;
            }
        }
        return 0;
    }
}
