package io.windrow.engine.temporal;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.temporal.anchors.AnchorSource;
import io.windrow.engine.temporal.arrays.Scratch;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.value.Digest;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.InternalRow;

/**
 * Refuses a pin whose integer times leave the years 0 to 9999, as milliseconds do when they are taken for seconds.
 * A stored version is not checked again, so that it keeps opening.
 */
record IntegerTimes(Database data, IndexFiles files) {
    void check(TemporalSpec spec) {
        for (TableSpec table : spec.schema().tables().values()) {
            String pointer = SpecNode.pointerTo("tables", table.name(), "time_unit");
            Column time = table.time();
            TableIndex index = data.index(table);
            if (time != null && Types.isWhole(time.type()) && index.count() > 0) {
                IntStream.of(0, index.count() - 1)
                        .forEach(row -> require(
                                data.ticks().instant(index.time(row)), table.query(), time, table.unit(), pointer));
            }
            Stream.concat(Stream.ofNullable(table.end()), table.otherTimes().stream())
                    .forEach(column -> check(table.query(), column, table.unit(), pointer));
        }
        if (spec.anchors() instanceof AnchorSource.Rows rows && rows.time() != null) {
            check(rows.query(), rows.time(), rows.unit(), "/spec/anchors/time_unit");
        }
    }

    private void check(Query query, Column column, EpochUnit unit, String pointer) {
        if (Types.isWhole(column.type())) {
            ByteBuffer outlier = files.cache()
                    .get(
                            "temporal-outlier-" + Digest.of(query.identity(), column.name(), unit),
                            () -> Scratch.longs(firstOutlier(query, column, unit)));
            require(Instant.ofEpochSecond(outlier.getLong(0)), query, column, unit, pointer);
        }
    }

    /** The first time in the column that is outside those years, in seconds since 1970, or 0 if there is none. */
    private long firstOutlier(Query query, Column column, EpochUnit unit) {
        InternalRow.FieldGetter getter = InternalRow.createFieldGetter(column.type(), 0);
        try (RowCursor cursor = query.table()
                .scan(Scan.of(List.of(column.name())).where(query.where()))
                .reportingTo(files.progress())) {
            while (cursor.next()) {
                Instant time = unit.instantOf(Objects.requireNonNullElse(getter.getFieldOrNull(cursor.row()), 0));
                if (!EpochUnit.isPlausible(time)) {
                    return time.getEpochSecond();
                }
            }
        }
        return 0;
    }

    private static void require(Instant time, Query query, Column column, EpochUnit unit, String pointer) {
        if (!EpochUnit.isPlausible(time)) {
            throw Fault.OVERFLOW.inData(
                    pointer,
                    "Column '%s' of table '%s' reaches %s if it counts %s since 1970. Set time_unit to what it counts: s, ms, us or ns."
                            .formatted(
                                    column.name(),
                                    query.table().source().table(),
                                    time,
                                    unit == EpochUnit.S ? "seconds" : unit));
        }
    }
}
