package io.windrow.engine.temporal;

import java.util.Arrays;

/**
 * One link's edges in a sample. A link is a foreign key, so a node has at most one edge of it. Kept by that node's number,
 * the edges never repeat and need no sorting.
 */
final class SampledEdges {
    private final SampledNodes from;
    private final SampledNodes to;

    /** For each referring node: its target's number plus one, or 0 if it has no edge. */
    private int[] targets = new int[32];

    private int count;

    SampledEdges(SampledNodes from, SampledNodes to) {
        this.from = from;
        this.to = to;
    }

    /** Comes before the nodes are cleared. */
    void clear() {
        Arrays.fill(targets, 0, Math.min(targets.length, from.count()), 0);
        count = 0;
    }

    int count() {
        return count;
    }

    boolean has(int referrer) {
        return referrer < targets.length && targets[referrer] != 0;
    }

    void add(int referrer, int target) {
        if (referrer >= targets.length) {
            targets = Arrays.copyOf(targets, 2 * referrer);
        }
        if (targets[referrer] == 0) {
            targets[referrer] = target + 1;
            count++;
        }
    }

    /** Links so many new nodes, from the one numbered {@code first} on, to one target. */
    void addAll(int first, int referrers, int target) {
        if (first + referrers > targets.length) {
            targets = Arrays.copyOf(targets, 2 * (first + referrers));
        }
        Arrays.fill(targets, first, first + referrers, target + 1);
        count += referrers;
    }

    /** Copies the positions of each edge's ends, in order, to a place in two arrays. The nodes must be sorted. */
    void copy(int[] froms, int[] tos, int at) {
        int end = at + count;
        for (int position = 0, next = at; next < end; position++) {
            int referrer = from.numberAt(position);
            if (has(referrer)) {
                froms[next] = position;
                tos[next++] = to.positionOf(targets[referrer] - 1);
            }
        }
    }
}
