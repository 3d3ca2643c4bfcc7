package io.windrow.engine.temporal;

import io.windrow.engine.order.Permutation;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.LinkIndex;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableIndex;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Draws neighbourhoods. Each draw reuses the buffers of the one before, so it is not thread-safe. */
final class Sampler {
    /** A node's sort key packs its hop, the rank of its primary key and its number into one long. */
    private static final int NUMBER_BITS = 24;

    private static final int RANK_BITS = 31;
    private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
    private static final int MOST_EDGES = 4 * RowSet.MOST_ROWS;

    private final Neighborhood shape;
    private final Nodes[] nodes;
    private final Edges[] edges;
    private final Move[][] hops;
    private int size;
    /** The current sample's window: a neighbour's time is after {@code start} and at most {@code end}. */
    private long start;

    private long end;

    private record Move(
            LinkIndex link, boolean isReverse, int fanOut, long salt, Nodes source, Nodes target, Edges edges) {}

    Sampler(Neighborhood shape, Database data) {
        this.shape = shape;
        Nodes[] tables = shape.tables().stream()
                .map(table -> new Nodes(data.index(table)))
                .toArray(Nodes[]::new);
        Edges[] links = new Edges[shape.links().size()];
        this.nodes = tables;
        this.edges = links;
        this.hops = shape.hops().stream()
                .map(hop -> hop.stream()
                        .map(each -> {
                            boolean isReverse = each.step().isReverse();
                            if (links[each.link()] == null) {
                                links[each.link()] = new Edges(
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

    void draw(int entity, long time) {
        size = 0;
        start = shape.after() == RowSet.UNBOUNDED ? RowSet.UNBOUNDED : Ticks.plus(time, shape.after());
        end = Ticks.plus(time, shape.until());
        for (Nodes table : nodes) {
            table.clear();
        }
        for (Edges link : edges) {
            link.count = 0;
        }
        nodes[0].add(entity, 0);
        for (int hop = 1; hop <= hops.length; hop++) {
            for (Nodes table : nodes) {
                table.frontierStart = table.frontierEnd;
                table.frontierEnd = table.count;
            }
            for (Move move : hops[hop - 1]) {
                for (int node = move.source().frontierStart; node < move.source().frontierEnd; node++) {
                    if (move.isReverse()) {
                        expandAgainst(move, node, hop, entity, time);
                    } else {
                        expandAlong(move, node, hop);
                    }
                }
            }
        }
        for (Nodes table : nodes) {
            table.sort();
        }
        for (Edges link : edges) {
            link.sort();
        }
    }

    private void expandAlong(Move move, int node, int hop) {
        int target = move.link().target(move.source().rows[node]);
        TableIndex table = move.target().table;
        if (target >= 0
                && move.fanOut() > 0
                && table.time(target) <= end
                && (!hasStart(table) || table.time(target) > start)) {
            move.edges().add(node, move.target().add(target, hop));
        }
    }

    private boolean hasStart(TableIndex table) {
        return start != RowSet.UNBOUNDED && table.isTimed();
    }

    private void expandAgainst(Move move, int node, int hop, int entity, long time) {
        int row = move.source().rows[node];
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
        for (int i = 0; i < taken; i++) {
            int place = first + (random == null ? known - taken + i : (int) random.apply(i));
            move.edges().add(move.target().add(move.link().referrer(place), hop), node);
        }
    }

    int nodes(int table) {
        return nodes[table].count;
    }

    int row(int table, int position) {
        return nodes[table].rows[(int) nodes[table].order[position] & NUMBER_MASK];
    }

    int hop(int table, int position) {
        return (int) (nodes[table].order[position] >>> (NUMBER_BITS + RANK_BITS));
    }

    int edges(int link) {
        return edges[link].count;
    }

    int from(int link, int position) {
        return (int) (edges[link].pairs[position] >>> Integer.SIZE);
    }

    int to(int link, int position) {
        return (int) edges[link].pairs[position];
    }

    /** Copies the rows and the hops of a table's nodes, in order, to a place in two arrays. */
    void copyNodes(int table, int[] rows, int[] hops, int at) {
        for (int position = 0; position < nodes(table); position++) {
            rows[at + position] = row(table, position);
            hops[at + position] = hop(table, position);
        }
    }

    /** The same for the two ends of a link's edges. */
    void copyEdges(int link, int[] from, int[] to, int at) {
        for (int position = 0; position < edges(link); position++) {
            from[at + position] = from(link, position);
            to[at + position] = to(link, position);
        }
    }

    /** Sorts by insertion where it can, since most lists are short and nearly in order. */
    private static void sortShort(long[] values, int count) {
        if (count > 48) {
            Arrays.sort(values, 0, count);
            return;
        }
        for (int i = 1; i < count; i++) {
            long value = values[i];
            int at = i;
            for (; at > 0 && values[at - 1] > value; at--) {
                values[at] = values[at - 1];
            }
            values[at] = value;
        }
    }

    /** One table's nodes, numbered as they are found. */
    private static final class Nodes {
        private final TableIndex table;
        private int[] rows = new int[32];
        private long[] order = new long[32];
        private int[] positions = new int[32];

        /** A hash table with open addressing. A slot holds a node's number plus one, or 0 if it is empty. */
        private int[] slots = new int[128];

        private int count;
        private int frontierStart;
        private int frontierEnd;

        Nodes(TableIndex table) {
            this.table = table;
        }

        void clear() {
            if (slots.length > 64 * Math.max(16, count)) {
                slots = new int[128];
            }
            Arrays.fill(slots, 0);
            count = 0;
            frontierStart = 0;
            frontierEnd = 0;
        }

        private int slotOf(int row) {
            int mask = slots.length - 1;
            // The highest bits of the product spread neighbouring rows best.
            int slot = (row * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
            while (slots[slot] != 0 && rows[slots[slot] - 1] != row) {
                slot = (slot + 1) & mask;
            }
            return slot;
        }

        int add(int row, int hop) {
            int slot = slotOf(row);
            if (slots[slot] != 0) {
                return slots[slot] - 1;
            }
            if (count == rows.length) {
                rows = Arrays.copyOf(rows, 2 * count);
                order = Arrays.copyOf(order, 2 * count);
                positions = new int[2 * count];
            }
            rows[count] = row;
            order[count] = ((long) hop << RANK_BITS | table.rank(row)) << NUMBER_BITS | count;
            slots[slot] = ++count;
            if (4 * count > slots.length) {
                slots = new int[4 * slots.length];
                IntStream.range(0, count).forEach(number -> slots[slotOf(rows[number])] = number + 1);
            }
            return count - 1;
        }

        void sort() {
            sortShort(order, count);
            for (int position = 0; position < count; position++) {
                positions[(int) order[position] & NUMBER_MASK] = position;
            }
        }
    }

    /**
     * One link's edges. Each is a pair of node numbers in one long, which {@link #sort} turns into sorted positions.
     */
    private final class Edges {
        private final Nodes from;
        private final Nodes to;
        private long[] pairs = new long[32];
        private int count;

        Edges(Nodes from, Nodes to) {
            this.from = from;
            this.to = to;
        }

        void add(int referrer, int target) {
            if (count == pairs.length) {
                if (count > MOST_EDGES) {
                    throw RowSet.tooMany(shape.pointer(), "edges", "Lower the fan-outs.");
                }
                pairs = Arrays.copyOf(pairs, 2 * count);
            }
            pairs[count++] = (long) referrer << Integer.SIZE | target;
        }

        void sort() {
            for (int i = 0; i < count; i++) {
                pairs[i] = (long) from.positions[(int) (pairs[i] >>> Integer.SIZE)] << Integer.SIZE
                        | to.positions[(int) pairs[i]];
            }
            sortShort(pairs, count);
            int distinct = Math.min(1, count);
            for (int i = 1; i < count; i++) {
                if (pairs[i] != pairs[distinct - 1]) {
                    pairs[distinct++] = pairs[i];
                }
            }
            count = distinct;
        }
    }
}
