package io.windrow.engine.table;

import io.windrow.engine.value.Moments;
import io.windrow.engine.value.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeFamily;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.VectorType;
import org.jspecify.annotations.Nullable;

/**
 * A table's column or a struct's member: its Paimon type, plus the shape, content and time zone that the type cannot
 * express. Shape and "this is an image" are stored in the field's comment, so they follow a rename and other engines
 * show them.
 *
 * @param shape the length of each nested array level, outermost first, {@link #RAGGED} where it
 *     varies; empty when none is fixed
 * @param timezone the zone that a column of instants was declared in, if that is known; a table option stores it
 */
public record Column(
        String name,
        DataType type,
        List<Integer> shape,
        Content content,
        @Nullable ZoneId timezone) {
    public static final int RAGGED = -1;

    private static final Pattern SHAPE_HINT = Pattern.compile("windrow:shape=(-?\\d{1,9}(?:,-?\\d{1,9})*)");
    private static final String IMAGE_HINT = "windrow:image";

    /** What a column's values are. Images and video frames are stored as {@code BLOB}. */
    public enum Content {
        VALUE,
        IMAGE,
        VIDEO
    }

    public Column {
        shape = shape.stream().allMatch(length -> length == RAGGED) ? List.of() : List.copyOf(shape);
    }

    public Column(String name, DataType type, List<Integer> shape, Content content) {
        this(name, type, shape, content, null);
    }

    public static Column of(String name, DataType type) {
        return new Column(name, type, List.of(), Content.VALUE);
    }

    /**
     * Reads a field and the hints in its comment. It never gives {@code VIDEO}, because a table option lists the video
     * columns.
     */
    public static Column of(DataField field) {
        String comment = field.description() == null ? "" : field.description();
        Matcher hint = SHAPE_HINT.matcher(comment);
        List<Integer> shape = hint.find()
                ? Arrays.stream(hint.group(1).split(",")).map(Integer::valueOf).toList()
                : List.of();
        return new Column(
                field.name(), field.type(), shape, comment.contains(IMAGE_HINT) ? Content.IMAGE : Content.VALUE);
    }

    /** The field comment that {@link #of(DataField)} reads back. */
    public @Nullable String comment() {
        if (content == Content.IMAGE) {
            return IMAGE_HINT;
        }
        return shape.isEmpty()
                ? null
                : shape.stream().map(String::valueOf).collect(Collectors.joining(",", "windrow:shape=", ""));
    }

    /**
     * The length of each array level, outermost first. A vector gives its declared length, and an unknown length is
     * {@link #RAGGED}.
     */
    public List<Integer> dimensions() {
        List<Integer> dimensions = new ArrayList<>();
        for (DataType level = type;
                Types.elementOf(level) != null;
                level = Objects.requireNonNull(Types.elementOf(level))) {
            int declared = dimensions.size() < shape.size() ? shape.get(dimensions.size()) : RAGGED;
            dimensions.add(level instanceof VectorType vector ? vector.getLength() : Math.max(declared, RAGGED));
        }
        return dimensions;
    }

    /** The column of this array column's elements. It keeps the inner levels of the shape. */
    public Column element() {
        List<Integer> dimensions = dimensions();
        return new Column(
                name, Objects.requireNonNull(Types.elementOf(type)), dimensions.subList(1, dimensions.size()), content);
    }

    /** The type below all array levels. */
    public DataType leafType() {
        DataType leaf = type;
        for (DataType inner = Types.elementOf(leaf); inner != null; inner = Types.elementOf(leaf)) {
            leaf = inner;
        }
        return leaf;
    }

    /** Whether the values are numbers, or arrays of numbers with a fixed shape. */
    public boolean isTensor() {
        return (Types.isInteger(leafType()) || Types.isFloating(leafType()))
                && !dimensions().contains(RAGGED);
    }

    /** Whether the values are numbers or booleans, or lists of them of any shape. */
    public boolean isNumeric() {
        return leafType().is(DataTypeFamily.NUMERIC) || leafType().is(DataTypeRoot.BOOLEAN);
    }

    /**
     * The Parquet path of the column's values, if they should be written without a dictionary. That holds for floats
     * and for lists of integers, where a dictionary costs much time and saves little space.
     */
    public Optional<String> parquetPathWithoutDictionary() {
        int levels = dimensions().size();
        boolean varies = Types.isFloating(leafType()) || (levels > 0 && Types.isInteger(leafType()));
        return varies ? Optional.of(name + ".list.element".repeat(levels)) : Optional.empty();
    }

    public boolean isCamera() {
        return content != Content.VALUE;
    }

    public Column withContent(Content other) {
        return new Column(name, type, shape, other, timezone);
    }

    public Column withShape(List<Integer> other) {
        return new Column(name, type, other, content, timezone);
    }

    public Column named(String other) {
        return new Column(other, type, shape, content, timezone);
    }

    /**
     * A copy with the time zone that a source file declares. The zone is null if the name is invalid, or the column
     * holds no instants.
     */
    public Column declaredIn(@Nullable String zone) {
        boolean holdsInstants = type.is(DataTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
        return new Column(name, type, shape, content, holdsInstants && zone != null ? Moments.zone(zone) : null);
    }

    /** This column wrapped in one array level for each of the given lengths, outermost first. */
    public Column inArrays(List<Integer> lengths) {
        return new Column(
                name,
                Types.nested(type, lengths.size()),
                Stream.concat(lengths.stream(), dimensions().stream()).toList(),
                content);
    }
}
