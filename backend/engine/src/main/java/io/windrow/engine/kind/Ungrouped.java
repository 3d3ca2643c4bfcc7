package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Samples that are in no groups and have no keys to look up: each is one of the version's rows. */
public interface Ungrouped extends SampleSet {
    @Override
    default BatchSource rows(@Nullable List<String> names) {
        List<String> all = fields().stream().map(OutputField::name).toList();
        List<String> chosen = names == null
                ? all
                : names.stream()
                        .distinct()
                        .map(name -> SampleSet.requireColumn(name, all))
                        .toList();
        return BatchSource.of(count(), (first, count) -> {
            List<OutputColumn> plan =
                    read(LongStream.range(first, first + count).toArray());
            return chosen.stream().map(name -> plan.get(all.indexOf(name))).toList();
        });
    }

    @Override
    default BatchSource groups() {
        return BatchSource.of(
                0,
                (first, count) -> Stream.of(Group.FIRST, Group.ROWS, Group.FIRST_SAMPLE, Group.SAMPLES)
                        .<OutputColumn>map(name -> new OutputColumn.Computed(name, DataTypes.BIGINT(), row -> 0L))
                        .toList());
    }

    @Override
    default RowIndex rowIndex() {
        throw hasNoKeys();
    }

    @Override
    default BatchSource lookup(List<JsonNode> keys, @Nullable List<String> names) {
        throw hasNoKeys();
    }

    private static WindrowException hasNoKeys() {
        return new WindrowException(
                ErrorCode.INVALID_REQUEST,
                "Only a windows version has groups to look up or search by. Filter this one's table, or derive a version with another where.");
    }
}
