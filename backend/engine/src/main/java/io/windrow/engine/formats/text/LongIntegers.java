package io.windrow.engine.formats.text;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.WrongGuess;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Notes where a column has decimals, and an integer that a double would round. No type of number holds both. */
public final class LongIntegers {
    private final Set<String> filesWithDecimals = new LinkedHashSet<>();
    private @Nullable Cell first;

    public void observe(Cell longInteger) {
        first = first == null ? longInteger : first;
    }

    public void observeDecimalIn(String file) {
        filesWithDecimals.add(file);
    }

    @Nullable
    public Cell first() {
        return first;
    }

    /**
     * Refuses a long integer in one file and decimals in another, as every format does. In the same file, they make
     * the column text.
     */
    public void refuseAcrossFiles(String column, boolean isComplete) {
        if (first == null || filesWithDecimals.isEmpty() || filesWithDecimals.contains(first.file())) {
            return;
        }
        throw isComplete
                ? new WindrowException(
                        ErrorCode.SCHEMA_MISMATCH,
                        "Column '%s' has the integer %s, which DOUBLE would round, and decimals in '%s'. Keep it as text with the type STRING in options.types, or import the files into separate tables."
                                .formatted(
                                        column,
                                        first,
                                        filesWithDecimals.iterator().next()))
                : new WrongGuess();
    }
}
