package io.windrow.engine.table.read;

import io.windrow.engine.filter.Filter;
import io.windrow.engine.filter.Operand;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.paimon.predicate.Predicate;
import org.apache.paimon.predicate.PredicateBuilder;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/**
 * Gives Paimon as much of a filter as it can safely use to skip files. The result may match more
 * rows than the filter, never fewer; Windrow applies the filter itself.
 */
public final class Pruning {
    private final RowType columns;
    private final PredicateBuilder builder;

    public Pruning(RowType columns) {
        this.columns = columns;
        this.builder = new PredicateBuilder(columns);
    }

    /** The Paimon predicate for a filter or for its negation. Null means that no file can be skipped. */
    @Nullable
    public Predicate of(Filter filter, boolean negated) {
        if (filter instanceof Filter.Not not) {
            return of(not.part(), !negated);
        }
        if (filter instanceof Filter.Junction junction) {
            List<Predicate> parts = new ArrayList<>();
            for (Filter part : junction.parts()) {
                Predicate pruned = of(part, negated);
                if (pruned != null) {
                    parts.add(pruned);
                }
            }
            if (parts.isEmpty()) {
                return null;
            }
            if (junction.all() != negated) {
                return PredicateBuilder.and(parts);
            }
            return parts.size() == junction.parts().size() ? PredicateBuilder.or(parts) : null;
        }
        Predicate leaf = leaf(filter);
        return leaf == null || !negated ? leaf : leaf.negate().orElse(null);
    }

    private @Nullable Predicate leaf(Filter filter) {
        if (filter instanceof Filter.IsNull isNull && prunes(isNull.column())) {
            return builder.isNull(columns.getFieldIndex(isNull.column().name()));
        }
        if (filter instanceof Filter.In in && prunes(in.column())) {
            List<Object> values =
                    in.values().stream().map(Operand.Constant::stored).toList();
            return values.stream().anyMatch(Objects::isNull)
                    ? null
                    : builder.in(columns.getFieldIndex(in.column().name()), values);
        }
        if (filter instanceof Filter.Comparison comparison
                && comparison.left() instanceof Operand.Name column
                && comparison.right() instanceof Operand.Constant constant
                && constant.stored() != null
                && prunes(column)) {
            int field = columns.getFieldIndex(column.name());
            return switch (comparison.operator()) {
                case EQUAL -> builder.equal(field, constant.stored());
                case NOT_EQUAL -> builder.notEqual(field, constant.stored());
                case LESS -> builder.lessThan(field, constant.stored());
                case LESS_OR_EQUAL -> builder.lessOrEqual(field, constant.stored());
                case GREATER -> builder.greaterThan(field, constant.stored());
                case GREATER_OR_EQUAL -> builder.greaterOrEqual(field, constant.stored());
            };
        }
        return null;
    }

    /** Floats never skip files, because file statistics order NaN and -0.0 differently from filters. */
    private boolean prunes(Operand.Name column) {
        return columns.containsField(column.name())
                && KeyCodec.isOrderable(column.type())
                && !Types.isFloating(column.type());
    }
}
