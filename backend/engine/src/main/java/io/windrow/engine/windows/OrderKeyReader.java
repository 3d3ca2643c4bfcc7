package io.windrow.engine.windows;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Period;
import io.windrow.engine.value.Periods;
import io.windrow.engine.value.Types;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** Checks {@code freq}, {@code timezone} and {@code time_unit} against the order key's type. */
final class OrderKeyReader {
    private final WindowsSpec spec;
    private final SpecNode at;
    private final SpecNode timezone;
    private final SpecNode timeUnit;

    OrderKeyReader(WindowsSpec spec, SpecNode at) {
        this.spec = spec;
        this.at = at;
        this.timezone = at.field("timezone");
        this.timeUnit = at.field("time_unit");
    }

    /** @param column null if the table has no such column. The spec is then refused, but its other faults are still wanted. */
    OrderKey read(@Nullable Column column) {
        Period period = period();
        EpochUnit unit = spec.timeUnit();
        ZoneId zone = zone();
        if (period == null) {
            Stream.of(timezone, timeUnit)
                    .filter(SpecNode::isPresent)
                    .forEach(field -> field.reject("goes only with freq. Set freq, or leave it out."));
        }
        if (column != null) {
            checkType(column, period);
        }
        Column known = Objects.requireNonNullElse(column, Column.of("", DataTypes.BIGINT()));
        ZoneId calendar = zone != null ? zone : Objects.requireNonNullElse(known.timezone(), ZoneOffset.UTC);
        return new OrderKey(
                known,
                period == null ? null : new Periods(period, period.followsCalendar() ? calendar : ZoneOffset.UTC, unit),
                zone != null);
    }

    private @Nullable Period period() {
        Period period = spec.freq() == null ? null : Period.parse(spec.freq());
        if (spec.freq() != null && period == null) {
            at.field("freq").expected(Period.EXPECTED);
            at.check();
        }
        return period;
    }

    private @Nullable ZoneId zone() {
        ZoneId zone = spec.timezone() == null ? null : Moments.zone(spec.timezone());
        if (timezone.isPresent() && zone == null) {
            timezone.expected("an IANA name such as Europe/Berlin, or UTC");
        }
        return zone;
    }

    private void checkType(Column column, @Nullable Period period) {
        DataType type = column.type();
        String described = "'%s', of type %s".formatted(column.name(), Types.describe(type));
        SpecNode key = at.field("order_key");
        boolean isWhole = Types.isWhole(type);
        if (period == null) {
            if (!isWhole) {
                key.reject("is %s. Choose an integer column that rises by 1, or set freq for a column of times."
                        .formatted(described));
            }
        } else if (!isWhole
                && !Types.isText(type)
                && !type.is(DataTypeRoot.DATE)
                && !type.is(DataTypeFamily.TIMESTAMP)) {
            key.reject(
                    "is %s. With freq, choose a date, a timestamp, text such as 2021-05, or an integer with time_unit."
                            .formatted(described));
        } else if (isWhole && !timeUnit.isPresent() && period.unit() != Period.Unit.YEAR) {
            key.reject("is %s. With freq, set time_unit to what it counts since 1970: s, ms, us or ns."
                    .formatted(described));
        } else if (!isWhole && timeUnit.isPresent()) {
            timeUnit.reject("is set, but order_key is %s, which is no integer. Leave it out.".formatted(described));
        } else if (timezone.isPresent()
                && !timeUnit.isPresent()
                && !Types.isText(type)
                && !type.is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
            timezone.reject(
                    "is set, but order_key is %s, whose times have no zone and are taken as written. Leave it out."
                            .formatted(described));
        }
    }
}
