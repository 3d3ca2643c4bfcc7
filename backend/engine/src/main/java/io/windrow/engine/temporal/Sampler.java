package io.windrow.engine.temporal;

import io.windrow.engine.order.Permutation;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.LinkIndex;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableIndex;
import java.util.List;
import java.util.stream.IntStream;

/** Draws neighbourhoods. Each draw reuses the buffers of the one before, so it is not thread-safe. */
final class Sampler {
    private final Neighborhood shape;
    private final SampledNodes[] nodes;
    private final SampledEdges[] edges;
    private final Move[][] hops;
    private int size;
    /** The current sample's window: a neighbour's time is after {@code start} and at most {@code end}. */
    private long start;

    private long end;

    private record Move(
            LinkIndex link,
            boolean isReverse,
            int fanOut,
            long salt,
            SampledNodes source,
            SampledNodes target,
            SampledEdges edges) {}

    Sampler(Neighborhood shape, Database data) {
        this.shape = shape;
        SampledNodes[] tables = IntStream.range(0, shape.tables().size())
                .mapToObj(table -> new SampledNodes(
                        data.index(shape.tables().get(table)), mayRepeat(shape, table), shape.pointer()))
                .toArray(SampledNodes[]::new);
        SampledEdges[] links = new SampledEdges[shape.links().size()];
        this.nodes = tables;
        this.edges = links;
        this.hops = shape.hops().stream()
                .map(hop -> hop.stream()
                        .map(each -> {
                            boolean isReverse = each.step().isReverse();
                            if (links[each.link()] == null) {
                                links[each.link()] = new SampledEdges(
                                        tables[isReverse ? each.target() : each.source()],
                                        tables[isReverse ? each.source() : each.target()]);
                            }
                            return new Move(
                                    data.index(each.step().link()),
                                    isReverse,
                                    each.fanOut(),
                                    each.step().name().hashCode(),
                                    tables[each.source()],
                                    tables[each.target()],
                                    links[each.link()]);
                        })
                        .toArray(Move[]::new))
                .toArray(Move[][]::new);
    }

    /** No row repeats in a table that is reached only once, against a link, since no two targets share a referrer. */
    private static boolean mayRepeat(Neighborhood shape, int table) {
        List<Neighborhood.Expansion> ways = shape.hops().stream()
                .flatMap(List::stream)
                .filter(each -> each.target() == table)
                .toList();
        return table == 0 || ways.size() != 1 || !ways.get(0).step().isReverse();
    }

    void draw(int entity, long time) {
        size = 0;
        start = shape.after() == RowSet.UNBOUNDED ? RowSet.UNBOUNDED : Ticks.plus(time, shape.after());
        end = Ticks.plus(time, shape.until());
        for (SampledEdges link : edges) {
            link.clear();
        }
        for (SampledNodes table : nodes) {
            table.clear();
        }
        nodes[0].add(entity, 0);
        for (int hop = 1; hop <= hops.length; hop++) {
            takeHop(hop, entity, time);
        }
        for (SampledNodes table : nodes) {
            table.sort();
        }
    }

    private void takeHop(int hop, int entity, long time) {
        for (SampledNodes table : nodes) {
            table.beginHop();
        }
        for (Move move : hops[hop - 1]) {
            if (move.isReverse()) {
                for (int node = move.source().frontierStart; node < move.source().frontierEnd; node++) {
                    expandAgainst(move, node, hop, entity, time);
                }
            } else if (move.fanOut() > 0) {
                expandAlong(move, hop);
            }
        }
    }

    private void expandAlong(Move move, int hop) {
        SampledNodes source = move.source();
        SampledEdges found = move.edges();
        TableIndex table = move.target().table;
        boolean hasStart = hasStart(table);
        for (int node = source.frontierStart; node < source.frontierEnd; node++) {
            // A node that was reached against this link has its edge already.
            int target = found.has(node) ? -1 : move.link().target(source.row(node));
            if (target >= 0) {
                long time = table.time(target);
                if (time <= end && (!hasStart || time > start)) {
                    found.add(node, move.target().add(target, hop));
                }
            }
        }
    }

    private boolean hasStart(TableIndex table) {
        return start != RowSet.UNBOUNDED && table.isTimed();
    }

    private void expandAgainst(Move move, int node, int hop, int entity, long time) {
        int row = move.source().row(node);
        int first = hasStart(move.target().table)
                ? move.link().end(row, start)
                : move.link().start(row);
        int known = move.link().end(row, end) - first;
        int taken = Math.min(known, move.fanOut());
        size += taken;
        if (size > RowSet.MOST_ROWS || size < 0) {
            throw RowSet.tooMany(shape.pointer(), "neighbours", "Lower the fan-outs.");
        }
        Permutation random = shape.isUniform() && taken < known
                ? new Permutation(
                        known,
                        Permutation.key(
                                shape.seed(),
                                nodes[0].table.keyHash(entity),
                                time,
                                hop,
                                move.salt(),
                                move.source().table.keyHash(row)))
                : null;
        if (random == null && move.target().isEachRowNew()) {
            int number = move.target().appendReferrers(move.link(), first + known - taken, taken, hop);
            move.edges().addAll(number, taken, node);
            return;
        }
        for (int i = 0; i < taken; i++) {
            int place = first + (random == null ? known - taken + i : (int) random.apply(i));
            move.edges().add(move.target().add(move.link().referrer(place), hop), node);
        }
    }

    int nodes(int table) {
        return nodes[table].count();
    }

    int row(int table, int position) {
        return nodes[table].row(nodes[table].numberAt(position));
    }

    int hop(int table, int position) {
        return nodes[table].hopAt(position);
    }

    int edges(int link) {
        return edges[link].count();
    }

    /** Copies the rows and the hops of a table's nodes, in order, to a place in two arrays. */
    void copyNodes(int table, int[] rows, int[] hops, int at) {
        SampledNodes found = nodes[table];
        for (int position = 0; position < found.count(); position++) {
            rows[at + position] = found.row(found.numberAt(position));
            hops[at + position] = found.hopAt(position);
        }
    }

    /** The same for the two ends of a link's edges. */
    void copyEdges(int link, int[] from, int[] to, int at) {
        edges[link].copy(from, to, at);
    }
}
