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

    /** Within one file, both make the column text. Files that would each give numbers are refused, as in any format. */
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
