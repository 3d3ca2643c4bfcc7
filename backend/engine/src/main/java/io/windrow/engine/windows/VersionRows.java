package io.windrow.engine.windows;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A version's rows and groups as they are, outside any window. */
final class VersionRows {
    private final WindowsSpec spec;
    private final GroupIndex index;
    private final Schedule schedule;
    private final Map<String, ColumnRead> served = new LinkedHashMap<>();
    /** Each group's first row among all, then the number of rows. */
    private final long[] starts;

    VersionRows(WindowsSpec spec, GroupIndex index, Schedule schedule, List<ColumnRead> reads) {
        this.spec = spec;
        this.index = index;
        this.schedule = schedule;
        spec.keys()
                .forEach(key ->
                        served.put(key.name(), ColumnRead.plain(spec.query().table(), key)));
        reads.forEach(read -> served.put(read.column().name(), read.withoutFills()));
        this.starts = new long[index.groups() + 1];
        for (int group = 0; group < index.groups(); group++) {
            starts[group + 1] = starts[group] + index.length(group);
        }
    }

    BatchSource rows(@Nullable List<String> columns) {
        List<ColumnRead> reads = (columns == null ? served.keySet() : columns)
                .stream().distinct().map(this::read).toList();
        return BatchSource.of(starts[index.groups()], (first, count) -> {
            long[] rowIds = new long[count];
            int found = Arrays.binarySearch(starts, first);
            int group = found >= 0 ? found : -found - 2;
            for (int row = 0; row < count; row++) {
                group += first + row == starts[group + 1] ? 1 : 0;
                rowIds[row] = index.rowId(group, first + row - starts[group]);
            }
            return reads.stream().map(read -> OutputColumn.plain(read, rowIds)).toList();
        });
    }

    BatchSource groups() {
        return BatchSource.of(index.groups(), (first, count) -> {
            int base = (int) first;
            long[] rowIds = IntStream.range(base, base + count)
                    .mapToLong(group -> index.rowId(group, 0))
                    .toArray();
            List<OutputColumn> plan = new ArrayList<>();
            spec.groupKey().forEach(key -> plan.add(OutputColumn.plain(read(key.name()), rowIds)));
            plan.add(new OutputColumn.Computed("_rows", DataTypes.BIGINT(), i -> index.length(base + i)));
            plan.add(new OutputColumn.Computed(
                    "_first_sample", DataTypes.BIGINT(), i -> schedule.samplesBefore(base + i)));
            plan.add(new OutputColumn.Computed(
                    "_samples",
                    DataTypes.BIGINT(),
                    i -> schedule.samplesBefore(base + i + 1) - schedule.samplesBefore(base + i)));
            return plan;
        });
    }

    private ColumnRead read(String name) {
        ColumnRead read = served.get(name);
        if (read == null) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/columns",
                    "The version has no column '%s'. Choose from %s."
                            .formatted(Wording.brief(name), Wording.names(served.keySet())));
        }
        return read;
    }
}
