package io.windrow.engine.windows;

import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Periods;
import io.windrow.engine.value.Types;
import java.util.List;
import org.apache.paimon.types.DataTypeRoot;

/** Warns during a pin when times are read as UTC and the user may expect another zone. */
final class ZoneWarnings {
    private ZoneWarnings() {}

    static void report(CheckedSpec spec, GroupIndex index, Progress progress) {
        OrderKey order = spec.orderKey();
        Periods periods = order.periods();
        if (periods == null) {
            return;
        }
        if (!periods.period().followsCalendar()) {
            if (order.hasTimezone()) {
                progress.warn(
                        "TIMEZONE_UNUSED",
                        ("Periods of %s count elapsed time, so timezone changes nothing. Split bounds and edits are in UTC"
                                        + " unless they have an offset, as in 2024-04-01T00:00+02:00.")
                                .formatted(periods.period()));
            }
        } else if (!order.hasTimezone()
                && order.column().timezone() == null
                && (periods.unit() != null || holdsInstants(spec, index))) {
            progress.warn(
                    "TIMEZONE_ASSUMED",
                    ("No zone is known for '%s', so periods of %s follow the calendar of UTC. Set timezone to the data's own,"
                                    + " such as Asia/Tokyo, or to UTC.")
                            .formatted(order.name(), periods.period()));
        }
    }

    /** For a text column, only the first row is looked at to see whether the times have a zone. */
    private static boolean holdsInstants(CheckedSpec spec, GroupIndex index) {
        Column column = spec.orderKey().column();
        if (!Types.isText(column.type()) || index.groups() == 0) {
            return column.type().is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        }
        long rowId = index.rowId(0, 0);
        try (RowCursor cursor =
                spec.query().table().scan(Scan.of(List.of(column.name())).rowIds(rowId, rowId))) {
            Moments.Moment first = cursor.next()
                    ? Period.momentOf(cursor.row().getString(0).toString().strip())
                    : null;
            return first != null && first.hasZone();
        }
    }
}
