package io.windrow.engine.mixture;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.Group;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.types.DataTypes;

/** The plans of some parts for the same request, which are interleaved into one. */
final class PartPlans {
    private final List<Part> parts;
    private final int[] partOfRow;
    private final List<Map<String, OutputColumn>> plans = new ArrayList<>();
    private final ColumnCache cache;

    /** @param partOfRow for each row of the result, the position of its part */
    PartPlans(List<Part> parts, int[] partOfRow, IntFunction<List<OutputColumn>> planOfPart, ColumnCache cache) {
        this.parts = parts;
        this.partOfRow = partOfRow;
        this.cache = cache;
        for (Part part : parts) {
            Map<String, OutputColumn> byName = new LinkedHashMap<>();
            planOfPart.apply(plans.size()).forEach(column -> byName.put(part.outer(column.name()), column));
            plans.add(byName);
        }
    }

    OutputColumn partNames() {
        return new OutputColumn.Computed(
                Group.PART,
                DataTypes.STRING(),
                row -> BinaryString.fromString(parts.get(partOfRow[row]).name()));
    }

    /** The columns that all parts have with one type and shape. Their rows are as stored, so a pad does not make them alike. */
    Stream<String> shared() {
        return plans.get(0).keySet().stream()
                .filter(name -> plans.stream().allMatch(plan -> plan.containsKey(name)))
                .filter(name -> plans.stream()
                                .map(plan -> plan.get(name))
                                .flatMap(column -> column instanceof OutputColumn.Stored stored
                                        ? Stream.of(stored.read())
                                        : Stream.empty())
                                .map(read -> List.of(
                                        Types.describe(read.column().type()), read.shape(OutputColumn.Stored.NO_AXIS)))
                                .distinct()
                                .count()
                        <= 1);
    }

    /** A column that at least one part has, or that tells which have one. */
    OutputColumn column(String name) {
        OutputColumn model = plans.stream()
                .map(plan -> plan.get(name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        if (model == null) {
            String column = StringUtils.removeEnd(name, CommonSchema.PRESENT);
            return new OutputColumn.Computed(
                    name, DataTypes.BOOLEAN(), row -> plans.get(partOfRow[row]).containsKey(column));
        }
        List<OutputColumn> columns = IntStream.range(0, parts.size())
                .mapToObj(part -> Objects.requireNonNullElseGet(
                        plans.get(part).get(name),
                        () -> Absences.of(name, model, plans.get(part).keySet(), rowsOf(part))))
                .collect(Collectors.toCollection(ArrayList::new));
        if (columns.stream().anyMatch(OutputColumn.Floats.class::isInstance)) {
            columns.replaceAll(column -> column.floats(cache));
        } else if (columns.stream().anyMatch(OutputColumn.Computed.class::isInstance)) {
            columns.replaceAll(column -> column.computed(cache));
        }
        return OutputColumn.interleave(name, columns, partOfRow);
    }

    private int rowsOf(int part) {
        return (int) Arrays.stream(partOfRow).filter(each -> each == part).count();
    }
}
