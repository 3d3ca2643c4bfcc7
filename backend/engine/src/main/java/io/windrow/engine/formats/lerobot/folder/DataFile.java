package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.parquet.ParquetFile;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.value.Wording;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypeRoot;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;

/** A cursor over one Parquet file of frames. It hides the differences in how writers store keys and images. */
public final class DataFile implements Closeable {
    private final Source source;
    private final String path;
    private final double fps;
    private final ParquetFile parquet;
    private final List<String> storedNames = new ArrayList<>();
    private final Map<String, Integer> positions = new HashMap<>();
    private final List<Column> read = new ArrayList<>();
    private final List<Column> features = new ArrayList<>();
    private final Column timestamp;
    private final ParquetFile.Rows rows;
    private GenericRow row = new GenericRow(0);
    private long rowNumber = -1;

    public static DataFile open(Source source, String path, DatasetInfo info, Predicate<String> wanted)
            throws IOException {
        ParquetFile parquet = ParquetFile.open(source.fetch(path), path);
        try {
            return new DataFile(source, path, parquet, info, wanted);
        } catch (RuntimeException e) {
            parquet.close();
            throw e;
        }
    }

    private DataFile(Source source, String path, ParquetFile parquet, DatasetInfo info, Predicate<String> wanted) {
        this.source = source;
        this.path = path;
        this.fps = info.fps();
        this.parquet = parquet;
        DataType timeType = DataTypes.FLOAT();
        for (Column column : parquet.columns()) {
            String name = column.name();
            storedNames.add(name);
            if (!wanted.test(name) || info.contentOf(name) == Column.Content.VIDEO) {
                continue;
            }
            positions.put(name, read.size());
            read.add(column);
            if (name.equals(Keys.TIMESTAMP)) {
                timeType = scalarType(column).is(DataTypeRoot.FLOAT) ? DataTypes.FLOAT() : DataTypes.DOUBLE();
            } else if (info.contentOf(name) == Column.Content.IMAGE) {
                features.add(Column.of(name, DataTypes.BLOB()).withContent(Column.Content.IMAGE));
            } else if (!Keys.ALL.contains(name)) {
                features.add(column);
            }
        }
        if (read.isEmpty()) {
            throw Source.invalid("'%s' has none of LeRobot's columns. Write it again.".formatted(path));
        }
        this.timestamp = Column.of(Keys.TIMESTAMP, timeType);
        this.rows = parquet.rows(read.stream().map(Column::name).toList());
    }

    public String path() {
        return path;
    }

    /** The names of all columns in the file, including those that are not read. */
    public List<String> storedNames() {
        return storedNames;
    }

    /** The columns other than {@link Keys}, as the table will have them. */
    public List<Column> features() {
        return features;
    }

    public Column timestampColumn() {
        return timestamp;
    }

    public boolean next() {
        InternalRow next = rows.next();
        if (next == null) {
            return false;
        }
        row = (GenericRow) next;
        rowNumber++;
        return true;
    }

    public long rowNumber() {
        return rowNumber;
    }

    /** The value of one of {@link #features}; for an image, its encoded bytes. */
    @Nullable
    public Object value(Column feature) throws IOException {
        int position = Objects.requireNonNull(positions.get(feature.name()));
        Object stored = row.getField(position);
        return stored == null || !feature.isCamera() ? stored : image(read.get(position), stored);
    }

    /** A key's value, be it stored plain or as a list of one; null if the file lacks it. */
    @Nullable
    Object key(String name) {
        Integer position = positions.get(name);
        if (position == null) {
            return null;
        }
        Object value = row.getField(position);
        if (value instanceof InternalArray list) {
            if (list.size() != 1) {
                throw invalid(name, "a list of %d values. Store one value in each row".formatted(list.size()));
            }
            return InternalArray.createElementGetter(scalarType(read.get(position)))
                    .getElementOrNull(list, 0);
        }
        return value;
    }

    @Nullable
    public Long integer(String name) {
        Object value = key(name);
        Long integer = Keys.wholeNumber(value);
        if (value != null && integer == null) {
            throw invalid(name, "'%s'. Store an exact whole number".formatted(Wording.brief(value)));
        }
        return integer;
    }

    public long requiredInteger(String name) {
        Long integer = integer(name);
        if (integer == null) {
            throw invalid(name, "missing. Give every row one");
        }
        return integer;
    }

    public boolean has(String name) {
        return positions.containsKey(name);
    }

    /** The row's {@code frame_index}, given how many rows of its episode came before it. */
    public long frame(int position) {
        return has(Keys.FRAME) ? requiredInteger(Keys.FRAME) : position;
    }

    /** The row's {@code timestamp}, of the type of {@link #timestampColumn}. */
    @Nullable
    public Number timestamp(int position) {
        if (!has(Keys.TIMESTAMP)) {
            return (float) ((double) frame(position) / fps);
        }
        Object value = key(Keys.TIMESTAMP);
        if (value == null || value instanceof Float || value instanceof Double) {
            return (Number) value;
        }
        Long whole = Keys.wholeNumber(value);
        if (whole == null || Keys.wholeNumber(whole.doubleValue()) == null) {
            throw invalid(Keys.TIMESTAMP, "'%s'. Store seconds as a float".formatted(Wording.brief(value)));
        }
        return whole.doubleValue();
    }

    public WindrowException invalid(String column, String problem) {
        return Source.invalid("In row %d of '%s', '%s' is %s.".formatted(rowNumber, path, column, problem));
    }

    @Override
    public void close() throws IOException {
        parquet.close();
    }

    private byte @Nullable [] image(Column column, Object stored) throws IOException {
        Object content = stored;
        if (stored instanceof GenericRow struct
                && column.type() instanceof RowType type
                && (type.containsField("bytes") || type.containsField("path"))) {
            content = Stream.of("bytes", "path")
                    .filter(type::containsField)
                    .map(member -> struct.getField(type.getFieldIndex(member)))
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElse(null);
        }
        if (content == null || content instanceof byte[]) {
            return (byte[]) content;
        }
        if (!(content instanceof BinaryString)) {
            throw invalid(
                    column.name(), column.type().asSQLString() + ". Store an image as the bytes of a PNG or JPEG");
        }
        String imagePath = content.toString();
        if (!PathTemplate.staysInside(imagePath) || !source.exists(imagePath)) {
            throw invalid(
                    column.name(),
                    "only the path '%s', which is not in the dataset. Embed the images"
                            .formatted(Wording.brief(imagePath)));
        }
        return Files.readAllBytes(source.fetch(imagePath));
    }

    private static DataType scalarType(Column column) {
        return column.type() instanceof ArrayType list ? list.getElementType() : column.type();
    }
}
