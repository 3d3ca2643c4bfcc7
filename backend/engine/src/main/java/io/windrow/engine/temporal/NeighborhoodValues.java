package io.windrow.engine.temporal;

import io.windrow.engine.batch.ValueSink;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Value;
import io.windrow.engine.temporal.values.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/** Lays out the graphs of one neighbourhood as nested values. It has one sampler, so it is not thread-safe. */
final class NeighborhoodValues {
    private final Neighborhood shape;
    private final Database data;
    private final Sampler sampler;
    private int[] ints = new int[0];
    private long[] longs = new long[0];

    NeighborhoodValues(Neighborhood shape, Database data) {
        this.shape = shape;
        this.data = data;
        this.sampler = new Sampler(shape, data);
    }

    DataType type() {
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
            for (int edge = 0; edge < list.length; edge++) {
                list[edge] = GenericRow.of(sampler.from(number, edge), sampler.to(number, edge));
            }
            edges.setField(number, new GenericArray(list));
        }
        return shape.links().isEmpty() ? GenericRow.of(nodes) : GenericRow.of(nodes, edges);
    }

    /** Writes what {@link #of} gives, without an object for each node and edge. */
    void write(Value.Scope scope, ValueSink graph) {
        sampler.draw(scope.row(), scope.time());
        ValueSink nodes = graph.children().get(0);
        int rows = 0;
        for (int table = 0; table < shape.tables().size(); table++) {
            writeNodes(scope, table, nodes.children().get(table));
            rows += sampler.nodes(table);
        }
        scope.effort().addRows(rows);
        for (int link = 0; link < shape.links().size(); link++) {
            writeEdges(link, graph.children().get(1).children().get(link));
        }
        graph.children().forEach(part -> part.end(1));
        graph.end(1);
    }

    private void writeNodes(Value.Scope scope, int number, ValueSink list) {
        TableSpec table = shape.tables().get(number);
        TableIndex index = data.index(table);
        ValueSink struct = list.children().get(0);
        List<? extends ValueSink> members = struct.children();
        int count = sampler.nodes(number);
        makeRoom(count);
        if (table.keyType().getTypeRoot() == DataTypeRoot.BIGINT) {
            for (int node = 0; node < count; node++) {
                longs[node] = index.integerKeyOfRank(sampler.rank(number, node));
            }
            members.get(0).addLongs(longs, count);
        } else {
            for (int node = 0; node < count; node++) {
                members.get(0).add(data.key(table, sampler.row(number, node)));
            }
        }
        for (int node = 0; node < count; node++) {
            ints[node] = sampler.hop(number, node);
            longs[node] = index.time(sampler.row(number, node));
        }
        members.get(1).addInts(ints, count);
        if (index.isTimed()) {
            members.get(2).addLongs(longs, count);
        }
        Values values = shape.fields().get(number);
        int firstField = index.isTimed() ? 3 : 2;
        for (int node = 0; firstField < members.size() && node < count; node++) {
            GenericRow fields = values.of(scope, sampler.row(number, node));
            for (int field = 0; field < fields.getFieldCount(); field++) {
                members.get(firstField + field).add(fields.getField(field));
            }
        }
        struct.end(count);
        list.end(1);
    }

    private void writeEdges(int link, ValueSink list) {
        ValueSink struct = list.children().get(0);
        int count = sampler.edges(link);
        makeRoom(count);
        for (int edge = 0; edge < count; edge++) {
            ints[edge] = sampler.from(link, edge);
        }
        struct.children().get(0).addInts(ints, count);
        for (int edge = 0; edge < count; edge++) {
            ints[edge] = sampler.to(link, edge);
        }
        struct.children().get(1).addInts(ints, count);
        struct.end(count);
        list.end(1);
    }

    private void makeRoom(int count) {
        if (count > ints.length) {
            ints = new int[2 * count];
            longs = new long[2 * count];
        }
    }
}
