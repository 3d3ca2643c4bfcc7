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

/** Named values of one row, such as an entity's features or an event's fields. Some are worked out from others. */
public final class Values {
    private final List<String> names;
    private final List<Value> values;

    /** Each after those that it needs. */
    private final int[] order;

    /** The columns of those that are tokens, by position. */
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

    /** Only a list is worked out to find it. */
    public int size(String name, Value.Scope scope) {
        int position = names.indexOf(name);
        return !(values.get(position).type() instanceof ArrayType)
                ? 1
                : of(scope, scope.row()).getField(position) instanceof InternalArray list ? list.size() : 0;
    }

    /** A struct of some leading values and then these, for a row. */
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
