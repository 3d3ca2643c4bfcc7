package io.windrow.engine.batch;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.arrow.vector.util.ByteArrayReadableSeekableByteChannel;
import org.apache.arrow.vector.util.Text;

/** A stream as Arrow's own reader sees it, with plain Java values. Tensors are flat lists. */
public record ArrowRows(Schema schema, List<Map<String, Object>> rows, int recordBatches) {
    public static ArrowRows read(byte[] stream) {
        return read(allocator ->
                new ArrowStreamReader(new ByteArrayInputStream(stream), allocator, CommonsCompressionFactory.INSTANCE));
    }

    /** Reads the file format, which finds its record batches through the footer. */
    public static ArrowRows readFile(byte[] file) {
        return read(allocator -> new ArrowFileReader(
                new ByteArrayReadableSeekableByteChannel(file), allocator, CommonsCompressionFactory.INSTANCE));
    }

    private static ArrowRows read(Function<BufferAllocator, ArrowReader> open) {
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = open.apply(allocator)) {
            VectorSchemaRoot root = reader.getVectorSchemaRoot();
            List<Map<String, Object>> rows = new ArrayList<>();
            int recordBatches = 0;
            for (; reader.loadNextBatch(); recordBatches++) {
                for (int row = 0; row < root.getRowCount(); row++) {
                    Map<String, Object> values = new LinkedHashMap<>();
                    for (FieldVector column : root.getFieldVectors()) {
                        values.put(column.getName(), plain(column.getObject(row)));
                    }
                    rows.add(values);
                }
            }
            return new ArrowRows(root.getSchema(), rows, recordBatches);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Object plain(Object value) {
        if (value instanceof List<?> list) {
            return new ArrayList<>(list.stream().map(ArrowRows::plain).toList());
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> members = new LinkedHashMap<>();
            map.forEach((name, member) -> members.put(name, plain(member)));
            return members;
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        return value instanceof Text text ? text.toString() : value;
    }

    /** A column's values, row after row, as text that a test can spell out. */
    public String text(String column) {
        return rows.stream().map(row -> row.get(column)).toList().toString();
    }

    /** The bytes of one row's frames. */
    public ByteBuffer pixels(int row, String camera) {
        List<?> levels = (List<?>) rows.get(row).get(camera);
        ByteBuffer pixels = ByteBuffer.allocate(levels.size());
        levels.forEach(level -> pixels.put((Byte) level));
        return pixels.flip();
    }
}
