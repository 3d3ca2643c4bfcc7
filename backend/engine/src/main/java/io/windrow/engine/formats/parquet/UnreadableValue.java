package io.windrow.engine.formats.parquet;

/** A fault in one column. {@link ParquetFile} puts the file and the row before the message. */
final class UnreadableValue extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableValue(String column, String problemAndFix) {
        super("column '%s' %s".formatted(column, problemAndFix));
    }
}
