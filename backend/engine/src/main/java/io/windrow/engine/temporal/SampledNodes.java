package io.windrow.engine.temporal;

import io.windrow.engine.temporal.tables.LinkIndex;
import io.windrow.engine.temporal.tables.RowSet;
import io.windrow.engine.temporal.tables.TableIndex;
import java.util.Arrays;

/** One table's nodes in a sample. A node's number is the order in which it was found, and its position is set by {@link #sort}. */
final class SampledNodes {
    /** A node's sort key packs its hop, the rank of its primary key and its number into one long. */
    private static final int NUMBER_BITS = 24;

    private static final int RANK_BITS = 31;
    private static final int NUMBER_MASK = (1 << NUMBER_BITS) - 1;
    private static final int FIRST_SLOTS = 256;
    private static final int SHORT_LIST = 48;

    final TableIndex table;
    private final String pointer;
    private final boolean mayRepeat;
    private int[] rows = new int[32];
    private long[] order = new long[32];
    private int[] positions = new int[32];

    /** A hash table with open addressing. A slot holds a node's number plus one, or 0 if it is empty. */
    private int[] slots = new int[FIRST_SLOTS];

    private int count;

    /** The nodes from this number up to {@link #frontierEnd} were found in the last hop. */
    int frontierStart;

    int frontierEnd;

    /** @param mayRepeat whether one sample can reach a row twice; if not, the hash table is not needed */
    SampledNodes(TableIndex table, boolean mayRepeat, String pointer) {
        this.table = table;
        this.mayRepeat = mayRepeat;
        this.pointer = pointer;
    }

    void clear() {
        if (slots.length > 64 * Math.max(16, count)) {
            slots = new int[FIRST_SLOTS];
        } else if (mayRepeat) {
            Arrays.fill(slots, 0);
        }
        count = 0;
        frontierStart = 0;
        frontierEnd = 0;
    }

    void beginHop() {
        frontierStart = frontierEnd;
        frontierEnd = count;
    }

    int count() {
        return count;
    }

    int row(int number) {
        return rows[number];
    }

    /** Gives the row's number, which is a new one unless the row was found before. */
    int add(int row, int hop) {
        if (!mayRepeat) {
            return append(row, hop);
        }
        int slot = slotOf(row);
        if (slots[slot] != 0) {
            return slots[slot] - 1;
        }
        slots[slot] = append(row, hop) + 1;
        if (4 * count > slots.length) {
            rehash();
        }
        return count - 1;
    }

    /** Whether {@link #appendReferrers} may be used. */
    boolean isEachRowNew() {
        return !mayRepeat;
    }

    /** Adds the referrers at so many places of a link, and gives the first one's number. */
    int appendReferrers(LinkIndex link, int place, int taken, int hop) {
        int first = count;
        while (first + taken > rows.length) {
            grow();
        }
        for (int i = 0; i < taken; i++) {
            put(first + i, link.referrer(place + i), hop);
        }
        count = first + taken;
        return first;
    }

    private int append(int row, int hop) {
        if (count == rows.length) {
            grow();
        }
        put(count, row, hop);
        return count++;
    }

    private void put(int number, int row, int hop) {
        rows[number] = row;
        order[number] = ((long) hop << RANK_BITS | table.rank(row)) << NUMBER_BITS | number;
    }

    private void grow() {
        if (rows.length > NUMBER_MASK) {
            throw RowSet.tooMany(pointer, "neighbours", "Lower the fan-outs.");
        }
        rows = Arrays.copyOf(rows, 2 * rows.length);
        order = Arrays.copyOf(order, rows.length);
        positions = new int[rows.length];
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

    private void rehash() {
        slots = new int[4 * slots.length];
        for (int number = 0; number < count; number++) {
            slots[slotOf(rows[number])] = number + 1;
        }
    }

    /** Orders the nodes by hop, and then by key. */
    void sort() {
        if (count > SHORT_LIST) {
            Arrays.sort(order, 0, count);
        } else {
            sortByInsertion();
        }
        for (int position = 0; position < count; position++) {
            positions[numberAt(position)] = position;
        }
    }

    /** Most lists are short and nearly in order. */
    private void sortByInsertion() {
        for (int i = 1; i < count; i++) {
            long value = order[i];
            int at = i;
            for (; at > 0 && order[at - 1] > value; at--) {
                order[at] = order[at - 1];
            }
            order[at] = value;
        }
    }

    int numberAt(int position) {
        return (int) order[position] & NUMBER_MASK;
    }

    int hopAt(int position) {
        return (int) (order[position] >>> (NUMBER_BITS + RANK_BITS));
    }

    int positionOf(int number) {
        return positions[number];
    }
}
