package io.windrow.engine.formats.contract;

import java.io.IOException;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;

/** Rows of recordings that can also be read one by one, in different processes. An instance serves one call. */
public interface SeparateRecordings extends Rows {
    int count();

    /** The number that the first new recording gets. */
    long firstNumber();

    /** Passes on the rows of one recording, under a number that assumes which of those before it are taken. */
    TakenRecording takeAlone(int position, long number, Consumer<InternalRow> action) throws IOException;

    /**
     * Compares the recordings that were taken alone, as {@link #forEach} would have. Returns the number that each must
     * have, by position, for those whose rows go into the table.
     */
    SortedMap<Integer, Long> number(List<TakenRecording> taken);
}
