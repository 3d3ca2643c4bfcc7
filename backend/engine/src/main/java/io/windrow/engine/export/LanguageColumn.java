package io.windrow.engine.export;

import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.Arrays;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** One of LeRobot's two language columns, whose values are lists of messages. */
final class LanguageColumn {
    static final String DTYPE = "language";

    private static final Set<String> NAMES = Set.of("language_persistent", "language_events");
    private static final String TOOL_CALLS = "tool_calls";

    /** The smallest message type that LeRobot can read, for a column that holds no messages. */
    private static final RowType NO_MESSAGE = DataTypes.ROW(DataTypes.FIELD(0, "role", DataTypes.STRING()));

    private LanguageColumn() {}

    static boolean is(Column column) {
        return NAMES.contains(column.name()) && column.type() instanceof ArrayType;
    }

    /**
     * The column as LeRobot stores it. If {@code tool_calls} was always null, the import typed it as text, so it
     * becomes a list again.
     */
    static Column stored(Column column) {
        RowType message = ((ArrayType) column.type()).getElementType() instanceof RowType own ? own : NO_MESSAGE;
        return Column.of(
                column.name(),
                DataTypes.ARRAY(new RowType(message.getFields().stream()
                        .map(member -> member.name().equals(TOOL_CALLS) && Types.isText(member.type())
                                ? member.newType(DataTypes.ARRAY(DataTypes.STRING()))
                                : member)
                        .toList())));
    }

    /** The same messages, with each timestamp converted to the exported episode's clock. */
    static @Nullable Object retime(@Nullable Object value, Column column, DoubleUnaryOperator clock) {
        if (!(value instanceof InternalArray messages)
                || !(((ArrayType) column.type()).getElementType() instanceof RowType message)
                || !message.containsField(LeRobotExport.TIMESTAMP)) {
            return value;
        }
        int time = message.getFieldIndex(LeRobotExport.TIMESTAMP);
        Object[] moved = new Object[messages.size()];
        for (int i = 0; i < moved.length; i++) {
            if (messages.isNullAt(i)) {
                continue;
            }
            InternalRow members = messages.getRow(i, message.getFieldCount());
            GenericRow copy = GenericRow.of(IntStream.range(0, message.getFieldCount())
                    .mapToObj(at -> InternalRow.createFieldGetter(message.getTypeAt(at), at)
                            .getFieldOrNull(members))
                    .toArray());
            if (copy.getField(time) instanceof Float seconds) {
                copy.setField(time, (float) clock.applyAsDouble(seconds));
            } else if (copy.getField(time) instanceof Double seconds) {
                copy.setField(time, clock.applyAsDouble(seconds));
            }
            moved[i] = copy;
        }
        return new GenericArray(moved);
    }

    /**
     * Converts a message's time so that it takes effect at the same frame as before: the first frame at or after it.
     * Times before a trimmed start become negative, which keeps their order.
     *
     * @param recorded each frame's timestamp in the table
     * @param written each frame's timestamp in the export
     */
    static DoubleUnaryOperator clock(double[] recorded, IntToDoubleFunction written) {
        return seconds -> {
            int found = Arrays.binarySearch(recorded, seconds);
            if (found >= 0) {
                return written.applyAsDouble(found);
            }
            int next = -found - 1;
            int anchor = Math.min(next, recorded.length - 1);
            double moved = seconds + (written.applyAsDouble(anchor) - recorded[anchor]);
            if (!Double.isFinite(moved) || moved == seconds) {
                return seconds;
            }
            return next == 0 ? moved : Math.max(moved, Math.nextUp((float) written.applyAsDouble(next - 1)));
        };
    }
}
