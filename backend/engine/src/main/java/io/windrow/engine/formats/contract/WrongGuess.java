package io.windrow.engine.formats.contract;

/**
 * Thrown by a format when a later row contradicts what it guessed from the start of the source. The importer discards
 * the rows so far and reads the source again, this time with {@link Reading#mayGuess} false.
 */
public final class WrongGuess extends RuntimeException {
    private static final long serialVersionUID = 1;

    public WrongGuess() {
        super(null, null, false, false);
    }
}
