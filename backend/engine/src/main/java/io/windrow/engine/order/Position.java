package io.windrow.engine.order;

/** A place in a run's order: the first sample not yet read is number {@code offset} of {@code epoch}. */
public record Position(long epoch, long offset) {
    public static final Position START = new Position(0, 0);
}
