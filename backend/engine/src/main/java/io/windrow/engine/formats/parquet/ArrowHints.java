package io.windrow.engine.formats.parquet;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.files.TensorShape;
import io.windrow.engine.table.Column;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/**
 * Facts about one field that only the Arrow schema in a Parquet file's metadata has. It reads the flatbuffer directly,
 * so a type that Arrow's Java library lacks does no harm.
 *
 * @param length of a fixed-size list, or else {@link Column#RAGGED}
 * @param timezone of a timestamp
 */
record ArrowHints(
        String name,
        int length,
        @Nullable TensorShape tensor,
        @Nullable String timezone,
        List<ArrowHints> children) {
    static final ArrowHints NONE = new ArrowHints("", Column.RAGGED, null, null, List.of());

    private static final int CONTINUATION_MARKER = -1;

    static ArrowHints of(Map<String, String> footerMetadata, String file) {
        String encoded = footerMetadata.get("ARROW:schema");
        if (encoded == null) {
            return NONE;
        }
        try {
            ByteBuffer bytes =
                    ByteBuffer.wrap(Base64.getMimeDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
            bytes.position(bytes.getInt(0) == CONTINUATION_MARKER ? 2 * Integer.BYTES : Integer.BYTES);
            Schema schema = (Schema) Message.getRootAsMessage(bytes.slice()).header(new Schema());
            List<ArrowHints> fields = IntStream.range(0, schema.fieldsLength())
                    .mapToObj(i -> of(schema.fields(i)))
                    .toList();
            return new ArrowHints("", Column.RAGGED, null, null, fields);
        } catch (RuntimeException e) {
            throw new WindrowException(
                    ErrorCode.INVALID_SOURCE,
                    "The Arrow schema stored in '%s' is damaged. Copy or write the file again.".formatted(file),
                    e);
        }
    }

    private static ArrowHints of(Field field) {
        Map<String, String> metadata = new HashMap<>();
        for (int i = 0; i < field.customMetadataLength(); i++) {
            metadata.put(field.customMetadata(i).key(), field.customMetadata(i).value());
        }
        int length = field.typeType() == Type.FixedSizeList
                ? ((FixedSizeList) field.type(new FixedSizeList())).listSize()
                : Column.RAGGED;
        TensorShape tensor = "arrow.fixed_shape_tensor".equals(metadata.get("ARROW:extension:name"))
                ? TensorShape.parse(metadata.getOrDefault("ARROW:extension:metadata", "{}"), length)
                : null;
        List<ArrowHints> children = IntStream.range(0, field.childrenLength())
                .mapToObj(i -> of(field.children(i)))
                .toList();
        String timezone =
                field.typeType() == Type.Timestamp ? ((Timestamp) field.type(new Timestamp())).timezone() : null;
        return new ArrowHints(String.valueOf(field.name()), length, tensor, timezone, children);
    }

    ArrowHints child(String childName) {
        return children.stream()
                .filter(child -> child.name.equals(childName))
                .findFirst()
                .orElse(NONE);
    }

    ArrowHints child(int position) {
        return position < children.size() ? children.get(position) : NONE;
    }
}
