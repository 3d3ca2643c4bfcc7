package io.windrow.engine.temporal.values;

import io.windrow.engine.temporal.tables.TableSpec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;

/** The named values of one row, such as an entity's features or an event's fields. Some are computed from others. */
public final class Values {
    private final List<String> names;
    private final List<Value> values;

    /** The positions of the values in evaluation order: each comes after those that it uses. */
    private final int[] order;

    /** The source column of each value that is encoded as tokens, by the value's position. */
    private final Map<Integer, TableSpec.Cell> tokenized;

    Values(List<String> names, List<Value> values, List<Integer> order, Map<Integer, TableSpec.Cell> tokenized) {
        this.names = names;
        this.values = values;
        this.order = order.stream().mapToInt(Integer::intValue).toArray();
        this.tokenized = tokenized;
    }

    public List<String> names() {
        return names;
    }

    public Map<String, DataType> types() {
        Map<String, DataType> types = new LinkedHashMap<>();
        IntStream.range(0, names.size())
                .forEach(i -> types.put(names.get(i), values.get(i).type()));
        return types;
    }

    List<TableSpec.Cell> tokenized() {
        return List.copyOf(new TreeMap<>(tokenized).values());
    }

    /** The length of a list value, or 1 for any other value, which is then not evaluated. */
    public int size(String name, Value.Scope scope) {
        int position = names.indexOf(name);
        return !(values.get(position).type() instanceof ArrayType)
                ? 1
                : of(scope, scope.row()).getField(position) instanceof InternalArray list ? list.size() : 0;
    }

    /** Evaluates the values for a row, and returns a struct of {@code leading} followed by them. */
    public GenericRow of(Value.Scope outer, int row, Object... leading) {
        if (order.length == 0) {
            return GenericRow.of(leading);
        }
        Value.Scope scope = outer.at(row, order.length);
        for (int position : order) {
            scope.siblings()[position] = values.get(position).formula().of(scope);
        }
        Object[] all = Arrays.copyOf(leading, leading.length + order.length);
        System.arraycopy(scope.siblings(), 0, all, leading.length, order.length);
        return GenericRow.of(all);
    }

    public static RowType struct(Map<String, DataType> members) {
        RowType.Builder struct = RowType.builder();
        members.forEach(struct::field);
        return struct.build();
    }
}
