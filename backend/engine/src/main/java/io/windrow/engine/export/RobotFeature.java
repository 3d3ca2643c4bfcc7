package io.windrow.engine.export;

import io.windrow.engine.batch.ColumnRead;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.batch.Slots;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.media.VideoEncoder;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A column as LeRobot declares and stores it. */
record RobotFeature(ColumnRead read, String dtype, List<Integer> shape) {
    private static final Map<DataTypeRoot, String> DTYPES = Map.of(
            DataTypeRoot.BOOLEAN,
            "bool",
            DataTypeRoot.TINYINT,
            "int8",
            DataTypeRoot.SMALLINT,
            "int16",
            DataTypeRoot.INTEGER,
            "int32",
            DataTypeRoot.BIGINT,
            "int64",
            DataTypeRoot.FLOAT,
            "float32",
            DataTypeRoot.DOUBLE,
            "float64");
    private static final int MOST_DIMENSIONS = 5;

    /** Empty if LeRobot has no type for it. With {@code allAsVideo}, still pictures become video too. */
    static Optional<RobotFeature> of(ColumnRead read, boolean allAsVideo) {
        Column column = read.column();
        if (column.name().matches("(?s)\\.{0,2}|.*[/\\\\\\p{Cntrl}].*")) {
            return Optional.empty();
        }
        if (column.isCamera()) {
            boolean isVideo = (allAsVideo || column.content() == Column.Content.VIDEO)
                    && read.depth() == null
                    && VideoEncoder.canEncode(read.frameSize());
            return Optional.of(
                    new RobotFeature(read, isVideo ? "video" : "image", read.shape(OutputColumn.Stored.NO_AXIS)));
        }
        if (LanguageColumn.is(column)) {
            return Optional.of(new RobotFeature(read, LanguageColumn.DTYPE, List.of(1)));
        }
        List<Integer> shape = column.dimensions().isEmpty() ? List.of(1) : column.dimensions();
        return Optional.ofNullable(
                        Types.isText(column.type())
                                ? "string"
                                : DTYPES.get(column.leafType().getTypeRoot()))
                .filter(dtype -> !shape.contains(Column.RAGGED) && shape.size() <= MOST_DIMENSIONS)
                .map(dtype -> new RobotFeature(read, dtype, shape));
    }

    String name() {
        return read.column().name();
    }

    boolean isVideo() {
        return dtype.equals("video");
    }

    boolean isLanguage() {
        return dtype.equals(LanguageColumn.DTYPE);
    }

    /** LeRobot stores a list of one value as the value. */
    private boolean isListOfOne() {
        return !isLanguage() && read.column().dimensions().equals(List.of(1));
    }

    /** The column as it is written in the data files. */
    Column stored() {
        Column column = read.column();
        if (isLanguage()) {
            return LanguageColumn.stored(column);
        }
        return column.isCamera()
                ? Column.of(
                        name(),
                        DataTypes.ROW(
                                DataTypes.FIELD(0, "bytes", DataTypes.BYTES()),
                                DataTypes.FIELD(1, "path", DataTypes.STRING())))
                : PlainValues.columnOf(isListOfOne() ? column.element() : column);
    }

    IntFunction<@Nullable Object> values(Slots slots, FrameReader frames) {
        if (read.column().isCamera()) {
            Depth depth = read.depth();
            List<byte[]> pictures = slots.pictures(frames::inspect, depth == null ? Pictures::png : depth::file);
            return slot -> GenericRow.of(pictures.get(slot), null);
        }
        UnaryOperator<@Nullable Object> plain =
                PlainValues.converter(read.column().type());
        InternalArray.ElementGetter element =
                InternalArray.createElementGetter(read.column().leafType().copy(true));
        return slot -> isListOfOne() && slots.object(slot) instanceof InternalArray list
                ? element.getElementOrNull(list, 0)
                : plain.apply(slots.object(slot));
    }
}
