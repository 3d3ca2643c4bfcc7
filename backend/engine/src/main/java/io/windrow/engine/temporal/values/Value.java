package io.windrow.engine.temporal.values;

import io.windrow.engine.batch.Effort;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.Types;
import io.windrow.engine.value.Wording;
import java.util.function.Function;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * A feature, field or label: its type, and the formula that computes it for a row at an anchor time.
 *
 * @param unit what the value counts if it is an integer that is used as a time
 */
public record Value(DataType type, EpochUnit unit, Formula formula) {
    Value(DataType type, Formula formula) {
        this(type, EpochUnit.S, formula);
    }

    interface Formula {
        /** An {@link ArithmeticException} means that the result does not fit its type. */
        @Nullable
        Object of(Scope scope);
    }

    /** What a formula is evaluated on: a row, an anchor time, and the values of the same struct computed so far. */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Scope(
            IndexedTables data,
            Fitted fit,
            Effort effort,
            int row,
            long time,
            @Nullable Object[] siblings) {
        public Scope(IndexedTables data, Fitted fit, Effort effort, int row, long time) {
            this(data, fit, effort, row, time, new Object[0]);
        }

        public Scope at(int other, int values) {
            return new Scope(data, fit, effort, other, time, new Object[values]);
        }
    }

    /** Applies a function to the result, unless that is null. */
    Value then(DataType result, Function<Object, ? extends @Nullable Object> change) {
        return new Value(result, scope -> {
            Object value = formula.of(scope);
            return value == null ? null : change.apply(value);
        });
    }

    public Value counting(EpochUnit other) {
        return new Value(type, other, formula);
    }

    /** Turns an integer in a unit finer than seconds into a timestamp. Any other value is returned as it is. */
    Value asTime() {
        return unit == EpochUnit.S || !Types.isWhole(type)
                ? this
                : then(DataTypes.TIMESTAMP(9), count -> Timestamp.fromInstant(unit.instantOf(count)));
    }

    /** Turns an arithmetic overflow into an error that names the field, the row and the time. */
    Value guarded(SpecNode field, TableSpec table) {
        return new Value(type, unit, scope -> {
            try {
                return formula.of(scope);
            } catch (ArithmeticException e) {
                throw Fault.OVERFLOW.inData(
                        field.pointer(),
                        "%s does not fit %s for key %s of table '%s' at %s (%s). Give it a wider type, or cast its inputs to DOUBLE."
                                .formatted(
                                        field.path(),
                                        Types.describe(type),
                                        Wording.brief(scope.data().key(table, scope.row())),
                                        table.name(),
                                        scope.data().ticks().instant(scope.time()),
                                        e.getMessage()));
            }
        });
    }
}
