package io.windrow.engine.quality;

/** A range of row positions within a group, including both ends. */
record Rows(long first, long last) {
    Rows with(long row) {
        return new Rows(Math.min(first, row), Math.max(last, row));
    }
}
