package io.windrow.engine.streams.catalog;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Texts;
import java.util.List;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a table of streams. Each message is a row. After a recording's messages comes one more row, which has
 * only the recording's number and its {@link RecordingSummary}.
 */
public final class MessageRows {
    public static final Column RECORDING = Column.of("recording", DataTypes.BIGINT());
    public static final Column TOPIC = Column.of("topic", DataTypes.STRING());
    public static final Column LOG_TIME = Column.of("log_time", DataTypes.BIGINT());
    public static final Column HEADER_TIME = Column.of("header_time", DataTypes.BIGINT());
    /** False for a message that is kept only as bytes. */
    public static final Column DECODED = Column.of("decoded", DataTypes.BOOLEAN());
    /** The message as it was recorded. For a picture, its other members as JSON. */
    public static final Column MESSAGE = Column.of("message", DataTypes.BYTES());
    /** A long message goes here, so that reading the joints does not unpack every point cloud. */
    public static final Column LONG_MESSAGE = Column.of("long_message", DataTypes.BYTES());

    public static final Column PICTURE = Column.of("picture", DataTypes.BLOB()).withContent(Column.Content.IMAGE);
    public static final Column VIDEO = Column.of("video", DataTypes.BLOB()).withContent(Column.Content.VIDEO);
    public static final Column SUMMARY = Column.of("summary", DataTypes.STRING());
    public static final List<Column> ALL =
            List.of(RECORDING, TOPIC, LOG_TIME, HEADER_TIME, DECODED, MESSAGE, LONG_MESSAGE, PICTURE, VIDEO, SUMMARY);
    public static final int LONGEST_SHORT_MESSAGE = 16 << 10;

    private MessageRows() {}

    /** Whether a table with these columns holds streams. */
    public static boolean fit(List<Column> columns) {
        return columns.containsAll(ALL);
    }

    /** A message's row. The cell of a picture is filled in later, by {@link #withPicture}. */
    public static GenericRow of(
            long recording,
            BinaryString topic,
            long logTime,
            @Nullable Long headerTime,
            boolean isDecoded,
            byte[] message) {
        boolean isLong = message.length > LONGEST_SHORT_MESSAGE;
        return GenericRow.of(
                recording,
                topic,
                logTime,
                headerTime,
                isDecoded,
                isLong ? null : message,
                isLong ? message : null,
                null,
                null,
                null);
    }

    public static GenericRow of(long recording, RecordingSummary summary) {
        GenericRow row = new GenericRow(ALL.size());
        row.setField(ALL.indexOf(RECORDING), recording);
        row.setField(ALL.indexOf(SUMMARY), Texts.stored(summary.toJson()));
        return row;
    }

    public static GenericRow withPicture(GenericRow row, Column column, Blob picture) {
        row.setField(ALL.indexOf(column), picture);
        return row;
    }
}
