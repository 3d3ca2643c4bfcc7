package io.windrow.engine.temporal;

import io.windrow.engine.batch.ValueSink;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Value;
import io.windrow.engine.temporal.values.Values;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Lays out the graphs of one neighbourhood as nested values. It has one sampler, so it is not thread-safe. */
final class NeighborhoodValues {
    private final Neighborhood shape;
    private final Database data;
    private final Sampler sampler;

    NeighborhoodValues(Neighborhood shape, Database data) {
        this.shape = shape;
        this.data = data;
        this.sampler = new Sampler(shape, data);
    }

    static DataType type(Neighborhood shape, Database data) {
        Map<String, DataType> nodes = new LinkedHashMap<>();
        for (int i = 0; i < shape.tables().size(); i++) {
            TableSpec table = shape.tables().get(i);
            Map<String, DataType> members = new LinkedHashMap<>(Map.of("key", table.keyType()));
            members.put("hop", DataTypes.INT());
            if (table.time() != null) {
                members.put("time", data.ticks().type());
            }
            members.putAll(shape.fields().get(i).types());
            nodes.put(table.name(), DataTypes.ARRAY(Values.struct(members)));
        }
        Map<String, DataType> edges = new LinkedHashMap<>();
        shape.links()
                .forEach(link -> edges.put(
                        link.name(),
                        DataTypes.ARRAY(RowType.builder()
                                .field("from", DataTypes.INT())
                                .field("to", DataTypes.INT())
                                .build())));
        RowType.Builder graph = RowType.builder().field("nodes", Values.struct(nodes));
        return (edges.isEmpty() ? graph : graph.field("edges", Values.struct(edges))).build();
    }

    /** Draws one sample's graph, as a struct of {@link #type}. */
    GenericRow of(Value.Scope scope) {
        sampler.draw(scope.row(), scope.time());
        GenericRow nodes = new GenericRow(shape.tables().size());
        for (int number = 0; number < nodes.getFieldCount(); number++) {
            TableSpec table = shape.tables().get(number);
            TableIndex index = data.index(table);
            Values values = shape.fields().get(number);
            Object[] list = new Object[sampler.nodes(number)];
            for (int node = 0; node < list.length; node++) {
                int row = sampler.row(number, node);
                list[node] = index.isTimed()
                        ? values.of(
                                scope,
                                row,
                                data.key(table, row),
                                sampler.hop(number, node),
                                data.ticks().timestamp(index.time(row)))
                        : values.of(scope, row, data.key(table, row), sampler.hop(number, node));
            }
            scope.effort().addRows(list.length);
            nodes.setField(number, new GenericArray(list));
        }
        GenericRow edges = new GenericRow(shape.links().size());
        for (int number = 0; number < edges.getFieldCount(); number++) {
            Object[] list = new Object[sampler.edges(number)];
            int[] from = new int[list.length];
            int[] to = new int[list.length];
            sampler.copyEdges(number, from, to, 0);
            for (int edge = 0; edge < list.length; edge++) {
                list[edge] = GenericRow.of(from[edge], to[edge]);
            }
            edges.setField(number, new GenericArray(list));
        }
        return shape.links().isEmpty() ? GenericRow.of(nodes) : GenericRow.of(nodes, edges);
    }

    /** Writes what {@link #of} gives for some samples, without an object for each node and edge. */
    void write(IntFunction<Value.Scope> scopes, int from, int to, ValueSink graphs) {
        GraphColumns columns = new GraphColumns(shape, data, (ValueSink.Structs) graphs, to - from);
        for (int row = from; row < to; row++) {
            Value.Scope scope = scopes.apply(row);
            sampler.draw(scope.row(), scope.time());
            columns.add(scope, sampler);
        }
        columns.flush();
    }
}
