package io.windrow.engine.formats.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.text.Cell;
import io.windrow.engine.formats.text.TextFile;
import io.windrow.engine.value.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A CSV file's records that are not blank. */
final class CsvRecords implements Closeable {
    /**
     * A line that is added after the file. If it does not arrive as a record of its own, the file left a quote open.
     */
    private static final String END = "\uffff";

    private final TextFile file;
    private final CsvReader<CsvRecord> reader;
    private final Iterator<CsvRecord> records;
    private long line;

    /** @param isPadded whether spaces around quotes are no part of a cell */
    CsvRecords(TextFile file, char separator, boolean isPadded, LongConsumer bytesRead) throws IOException {
        this.file = file;
        this.reader = CsvReader.builder()
                .fieldSeparator(separator)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(isPadded)
                .ofCsvRecord(file.open(bytesRead, "\n" + END));
        this.records = reader.iterator();
    }

    /** Null after the last. */
    @Nullable
    List<String> next() {
        try {
            while (records.hasNext()) {
                CsvRecord record = records.next();
                line = record.getStartingLineNumber();
                List<String> cells = record.getFields();
                if (cells.get(cells.size() - 1).endsWith(END) && !records.hasNext()) {
                    if (!cells.equals(List.of(END))) {
                        throw Source.invalid(
                                "A quote that opens in line %d of '%s' is never closed. Close it, or write a quote inside a cell as two."
                                        .formatted(line, file.name()));
                    }
                } else if (width(cells) > 0) {
                    return cells;
                }
            }
            return null;
        } catch (CsvParseException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            if (cause instanceof WrongGuess || cause instanceof WindrowException) {
                throw (RuntimeException) cause;
            }
            Matcher start = Pattern.compile("line (\\d+)").matcher(String.valueOf(e.getMessage()));
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "Line %s of '%s' is not valid CSV (%s). A cell with quotes goes in quotes itself, with each inner quote written twice, and holds up to 16 million characters."
                            .formatted(
                                    start.find() ? start.group(1) : line + 1,
                                    file.name(),
                                    Wording.brief(cause.getMessage())),
                    e);
        }
    }

    /** Where the last record starts, from 1. */
    long line() {
        return line;
    }

    /** The number of cells up to the last that is not blank. */
    static int width(List<String> cells) {
        int width = cells.size();
        while (width > 0 && Cell.strip(cells.get(width - 1)).isEmpty()) {
            width--;
        }
        return width;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
