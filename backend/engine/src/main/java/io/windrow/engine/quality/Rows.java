package io.windrow.engine.quality;

/** Positions in a group, inclusive. */
record Rows(long first, long last) {
    Rows with(long row) {
        return new Rows(Math.min(first, row), Math.max(last, row));
    }
}
