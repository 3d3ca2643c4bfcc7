package io.windrow.pairs;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.value.Types;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;

/** Sample N is the query's row N, and the row {@code distance} after it. */
record PairSamples(ColumnRead column, LongBuffer rowIds, int distance) implements SampleSet {
    @Override
    public long count() {
        return Math.max(0, rowIds.limit() - distance);
    }

    @Override
    public List<OutputField> fields() {
        String type = Types.describe(column.column().type());
        return Stream.of("now", "later")
                .map(name -> new OutputField(name, "value", type, List.of(), null, null))
                .toList();
    }

    @Override
    public List<OutputColumn> read(long[] indices) {
        return List.of(stored("now", indices, 0), stored("later", indices, distance));
    }

    @Override
    public List<OutputColumn> keys(long[] indices) {
        return List.of(new OutputColumn.Computed("row_id", DataTypes.BIGINT(), row -> rowIds.get((int) indices[row])));
    }

    private OutputColumn stored(String name, long[] indices, int offset) {
        long[] rows = Arrays.stream(indices)
                .map(index -> rowIds.get((int) index + offset))
                .toArray();
        return new OutputColumn.Stored(name, column, OutputColumn.Stored.NO_AXIS, rows);
    }
}
