package io.windrow.engine.value;

import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Base64;
import java.util.Objects;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.DataGetters;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalMap;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.data.VideoFrameDescriptor;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Shows Paimon values as JSON, with text for what a JSON number cannot hold. */
public final class ValueWriter {
    /** The largest integer that every JSON reader keeps exactly. */
    public static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private static final int MAX_INLINE_BYTES = 4096;
    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private ValueWriter() {}

    public static JsonNode toJson(DataGetters row, int i, DataType type) {
        if (row.isNullAt(i)) {
            return JSON.nullNode();
        }
        return switch (type.getTypeRoot()) {
            case BOOLEAN -> JSON.booleanNode(row.getBoolean(i));
            case TINYINT, SMALLINT, INTEGER, BIGINT -> integer(Types.integerAt(row, i, type.getTypeRoot()));
            case FLOAT -> Float.isFinite(row.getFloat(i)) ? JSON.numberNode(row.getFloat(i)) : text(row.getFloat(i));
            case DOUBLE ->
                Double.isFinite(row.getDouble(i)) ? JSON.numberNode(row.getDouble(i)) : text(row.getDouble(i));
            case DECIMAL -> text(Types.decimalAt(row, i, type).toBigDecimal().toPlainString());
            case CHAR, VARCHAR -> text(row.getString(i));
            case BINARY, VARBINARY, GEOMETRY, GEOGRAPHY -> binary(row.getBinary(i));
            case DATE -> text(LocalDate.ofEpochDay(row.getInt(i)));
            case TIME_WITHOUT_TIME_ZONE -> text(LocalTime.ofNanoOfDay(row.getInt(i) * 1_000_000L));
            case TIMESTAMP_WITHOUT_TIME_ZONE ->
                text(Types.timestampAt(row, i, type)
                        .toLocalDateTime()
                        .format(java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME));
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
                text(Types.timestampAt(row, i, type).toInstant());
            case VARIANT -> text(row.getVariant(i).toJson());
            case BLOB -> blob(row.getBlob(i));
            case ARRAY, VECTOR -> array(Types.arrayAt(row, i, type), Objects.requireNonNull(Types.elementOf(type)));
            case MAP, MULTISET -> map(row.getMap(i), Objects.requireNonNull(Types.asMap(type)));
            case ROW -> struct(row.getRow(i, ((RowType) type).getFieldCount()), (RowType) type);
        };
    }

    public static JsonNode integer(long value) {
        return value > MAX_SAFE_INTEGER || value < -MAX_SAFE_INTEGER ? text(value) : JSON.numberNode(value);
    }

    public static ObjectNode struct(InternalRow row, RowType type) {
        ObjectNode members = JSON.objectNode();
        for (int i = 0; i < type.getFieldCount(); i++) {
            DataField member = type.getFields().get(i);
            members.set(member.name(), toJson(row, i, member.type()));
        }
        return members;
    }

    private static JsonNode text(Object value) {
        return JSON.stringNode(value.toString());
    }

    private static JsonNode binary(byte[] bytes) {
        return bytes.length <= MAX_INLINE_BYTES
                ? text(Base64.getEncoder().encodeToString(bytes))
                : JSON.objectNode().put("bytes", bytes.length);
    }

    private static JsonNode blob(Blob blob) {
        VideoFrameDescriptor frame = VideoFrameDescriptor.fromBlob(blob);
        if (frame != null) {
            return JSON.objectNode().put("video_frame", frame.frameIndex());
        }
        return blob instanceof org.apache.paimon.data.BlobRef
                ? JSON.objectNode().put("bytes", blob.toDescriptor().length())
                : binary(blob.toData());
    }

    private static JsonNode array(InternalArray array, DataType element) {
        ArrayNode values = JSON.arrayNode(array.size());
        for (int i = 0; i < array.size(); i++) {
            values.add(toJson(array, i, element));
        }
        return values;
    }

    private static JsonNode map(InternalMap map, MapType type) {
        ObjectNode entries = JSON.objectNode();
        for (int i = 0; i < map.size(); i++) {
            JsonNode key = toJson(map.keyArray(), i, type.getKeyType());
            entries.set(
                    key.isString() ? key.asString() : key.toString(), toJson(map.valueArray(), i, type.getValueType()));
        }
        return entries;
    }
}
