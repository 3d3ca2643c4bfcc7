package io.windrow.engine.search;

import java.util.Comparator;

/** A row that a search found, by its position among the version's rows. */
record Neighbour(int row, float squaredDistance) {
    static final Comparator<Neighbour> NEAREST_FIRST =
            Comparator.comparingDouble(Neighbour::squaredDistance).thenComparingInt(Neighbour::row);
}
