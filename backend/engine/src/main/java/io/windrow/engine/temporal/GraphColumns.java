package io.windrow.engine.temporal;

import io.windrow.engine.batch.ValueSink;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Value;
import io.windrow.engine.temporal.values.Values;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypeRoot;

/**
 * Collects the graphs of many samples in plain arrays, and hands each array to Arrow in one piece. The sink has the type
 * that {@link NeighborhoodValues#type} gives.
 */
final class GraphColumns {
    /** The sink counts its memory against the budget and these arrays do not, so they are emptied at this size. */
    private static final int MOST_HELD = 1 << 16;

    private final Neighborhood shape;
    private final Database data;
    private final ValueSink.Structs graphs;
    private final Pairs[] nodes;
    private final Pairs[] edges;
    private int samples;
    private int held;

    /** One list for each sample, whose items are two numbers: a node's row and hop, or an edge's ends. */
    private static final class Pairs {
        private final ValueSink.Lists lists;
        private final ValueSink.Structs items;
        private final int[] lengths;
        private int[] firsts = new int[64];
        private int[] seconds = new int[64];
        private int count;

        Pairs(ValueSink lists, int samples) {
            this.lengths = new int[samples];
            this.lists = (ValueSink.Lists) lists;
            this.items = (ValueSink.Structs) this.lists.items();
        }

        /** Makes room for a sample's list, and gives its place. */
        int extend(int sample, int length) {
            if (count + length > firsts.length) {
                // After a few samples their mean tells how much room all will need, which saves copies.
                long foreseen = sample < 16 ? 0 : Math.min(MOST_HELD, (long) count * lengths.length / sample * 5 / 4);
                firsts = Arrays.copyOf(firsts, (int) Math.max(foreseen, (count + length) * 3L / 2));
                seconds = Arrays.copyOf(seconds, firsts.length);
            }
            lengths[sample] = length;
            count += length;
            return count - length;
        }

        ValueSink.Numbers numbers(int member) {
            return (ValueSink.Numbers) items.members().get(member);
        }

        void end(int samples) {
            items.end(count);
            lists.end(lengths, samples);
            count = 0;
        }
    }

    /** @param samples how many will be added */
    GraphColumns(Neighborhood shape, Database data, ValueSink.Structs graphs, int samples) {
        this.shape = shape;
        this.data = data;
        this.graphs = graphs;
        this.nodes = listsIn(graphs, 0, shape.tables().size(), samples);
        this.edges = listsIn(graphs, 1, shape.links().size(), samples);
    }

    private static Pairs[] listsIn(ValueSink.Structs graphs, int part, int count, int samples) {
        return IntStream.range(0, count)
                .mapToObj(list -> new Pairs(
                        ((ValueSink.Structs) graphs.members().get(part))
                                .members()
                                .get(list),
                        samples))
                .toArray(Pairs[]::new);
    }

    /** Takes the graph that the sampler has just drawn. */
    void add(Value.Scope scope, Sampler sampler) {
        int before = held;
        for (int table = 0; table < nodes.length; table++) {
            Pairs list = nodes[table];
            int at = list.extend(samples, sampler.nodes(table));
            sampler.copyNodes(table, list.firsts, list.seconds, at);
            addFields(scope, table, at);
            held += list.count - at;
        }
        scope.effort().addRows(held - before);
        for (int link = 0; link < edges.length; link++) {
            Pairs list = edges[link];
            int at = list.extend(samples, sampler.edges(link));
            sampler.copyEdges(link, list.firsts, list.seconds, at);
            held += list.count - at;
        }
        samples++;
        if (held > MOST_HELD) {
            flush();
        }
    }

    /** A node's fields depend on its sample's time, so they are not held back. They are a node's last members. */
    private void addFields(Value.Scope scope, int table, int from) {
        Values values = shape.fields().get(table);
        Pairs list = nodes[table];
        for (int node = from; !values.names().isEmpty() && node < list.count; node++) {
            GenericRow fields = values.of(scope, list.firsts[node]);
            List<? extends ValueSink> members = list.items.members();
            for (int field = 0; field < fields.getFieldCount(); field++) {
                members.get(members.size() - fields.getFieldCount() + field).add(fields.getField(field));
            }
        }
    }

    /** Hands over all that is held. */
    void flush() {
        for (int table = 0; table < nodes.length; table++) {
            flushNodes(shape.tables().get(table), nodes[table]);
        }
        for (Pairs list : edges) {
            list.numbers(0).addInts(list.firsts, list.count);
            list.numbers(1).addInts(list.seconds, list.count);
            list.end(samples);
        }
        graphs.members().forEach(part -> ((ValueSink.Structs) part).end(samples));
        graphs.end(samples);
        samples = 0;
        held = 0;
    }

    private void flushNodes(TableSpec table, Pairs list) {
        TableIndex index = data.index(table);
        int[] rows = list.firsts;
        long[] longs = new long[list.count];
        if (table.keyType().getTypeRoot() == DataTypeRoot.BIGINT) {
            index.integerKeys(rows, longs);
            list.numbers(0).addLongs(longs, longs.length);
        } else {
            for (int node = 0; node < longs.length; node++) {
                list.items.members().get(0).add(data.key(table, rows[node]));
            }
        }
        list.numbers(1).addInts(list.seconds, list.count);
        if (index.isTimed()) {
            index.times(rows, longs);
            list.numbers(2).addLongs(longs, longs.length);
        }
        list.end(samples);
    }
}
