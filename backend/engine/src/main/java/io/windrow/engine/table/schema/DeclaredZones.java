package io.windrow.engine.table.schema;

import io.windrow.engine.table.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.types.DataTypeRoot;

/**
 * Keeps the time zones of a table's columns, which Paimon's types lack. They are table options and not comments,
 * because an overwrite can change options together with the rows.
 */
public final class DeclaredZones {
    private static final String OPTION_PREFIX = "windrow.timezone.";
    /** An overwrite cannot remove an option, so it sets this value for a column without a zone. */
    private static final String UNKNOWN = "unknown";

    private DeclaredZones() {}

    public static Map<String, String> addedTo(Map<String, String> options, List<Column> columns) {
        Map<String, String> all = new HashMap<>(options);
        columns.stream()
                .filter(column -> column.type().is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE))
                .forEach(column -> all.put(
                        OPTION_PREFIX + column.name(),
                        column.timezone() == null ? UNKNOWN : column.timezone().getId()));
        return all;
    }

    static Column restore(Column column, Map<String, String> options) {
        return column.declaredIn(options.get(OPTION_PREFIX + column.name()));
    }
}
