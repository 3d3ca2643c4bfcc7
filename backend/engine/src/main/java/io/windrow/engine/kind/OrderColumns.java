package io.windrow.engine.kind;

import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.value.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Makes the columns of {@link SampleSet#groups} that hold order values. */
public final class OrderColumns {
    private static final DataType GAPS = DataTypes.ARRAY(RowType.builder()
            .field("position", DataTypes.BIGINT())
            .field("order", Types.UINT64)
            .build());

    private OrderColumns() {}

    /** The column of each group's first order value. It is a {@code BIGINT}, or a uint64 if some value is too large for that. */
    public static OutputColumn first(IntFunction<Number> orders, boolean isWide) {
        return isWide
                ? new OutputColumn.Computed(Group.FIRST, Types.UINT64, row -> decimal(orders.apply(row)))
                : new OutputColumn.Computed(
                        Group.FIRST,
                        DataTypes.BIGINT(),
                        row -> orders.apply(row).longValue());
    }

    public static OutputColumn gaps(IntFunction<Stream<Group.Gap>> gaps) {
        return new OutputColumn.Computed(
                Group.GAPS,
                GAPS,
                row -> new GenericArray(gaps.apply(row)
                        .map(gap -> GenericRow.of(gap.position(), decimal(gap.order())))
                        .toArray()));
    }

    /** Gives one version's groups the same order columns as other versions' groups have, so that a mixture can list them together. */
    public static List<OutputColumn> alike(List<OutputColumn> plan, List<OutputColumn> others) {
        boolean isWide = others.stream()
                .anyMatch(column -> column.name().equals(Group.FIRST)
                        && column instanceof OutputColumn.Computed first
                        && Types.isUint64(first.type()));
        List<OutputColumn> alike = new ArrayList<>(plan);
        alike.replaceAll(column -> isWide
                        && column.name().equals(Group.FIRST)
                        && column instanceof OutputColumn.Computed own
                        && !Types.isUint64(own.type())
                ? first(row -> (Number) Objects.requireNonNull(own.values().apply(row)), true)
                : column);
        if (hasGaps(others) && !hasGaps(plan)) {
            alike.add(gaps(row -> Stream.empty()));
        }
        return alike;
    }

    private static boolean hasGaps(List<OutputColumn> plan) {
        return plan.stream().anyMatch(column -> column.name().equals(Group.GAPS));
    }

    private static Decimal decimal(Number order) {
        return Decimal.fromBigDecimal(new BigDecimal(order.toString()), Types.UINT64.getPrecision(), 0);
    }
}
