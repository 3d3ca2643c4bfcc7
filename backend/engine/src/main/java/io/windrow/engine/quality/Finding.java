package io.windrow.engine.quality;

import io.windrow.engine.kind.Group;
import java.math.BigDecimal;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A problem that a quality check found.
 *
 * @param group the group's key, or null if the problem concerns the whole version
 * @param check the name of the check, such as {@code frozen_signal}
 * @param first with {@code last}, the order values of the rows concerned; for {@code idle_ends}, of the rows to keep
 */
public record Finding(
        @Nullable JsonNode group,
        String check,
        @Nullable String column,
        @Nullable Number first,
        @Nullable Number last,
        String detail) {
    static Finding at(Group group, String check, @Nullable String column, Rows rows, String detail) {
        return new Finding(group.key(), check, column, group.orderAt(rows.first()), group.orderAt(rows.last()), detail);
    }

    static Finding about(Group group, String check, @Nullable String column, String detail) {
        return new Finding(group.key(), check, column, null, null, detail);
    }

    /** Formats a number to three significant digits. */
    static String number(double value) {
        return new BigDecimal(value)
                .round(new MathContext(3))
                .stripTrailingZeros()
                .toPlainString();
    }
}
