package io.windrow.engine.search;

import java.util.Comparator;

/** A row, by its number among the version's. */
record Neighbour(int row, float squaredDistance) {
    static final Comparator<Neighbour> NEAREST_FIRST =
            Comparator.comparingDouble(Neighbour::squaredDistance).thenComparingInt(Neighbour::row);
}
