package io.windrow.engine.batch;

import com.google.flatbuffers.FlatBufferBuilder;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.DecodedFrames;
import io.windrow.engine.table.Column;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.WritableByteChannel;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.ipc.message.ArrowBlock;
import org.apache.arrow.vector.ipc.message.ArrowFooter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Writes rows as an Arrow IPC file or stream. */
public final class ArrowFileWriter implements RowWriter {
    private static final int ROWS_PER_BATCH = 1024;
    /** In the units of {@link RecordBody#cost}. */
    private static final long COST_PER_BATCH = 96 << 20;

    private static final byte[] MAGIC = "ARROW1".getBytes(StandardCharsets.US_ASCII);

    private final WritableByteChannel out;
    private final List<Column> columns;
    private final Schema schema;
    private final boolean isStream;
    private final @Nullable BufferCodec codec;
    private final List<ArrowBlock> blocks = new ArrayList<>();
    private RecordBody body = new RecordBody(0, Long.MAX_VALUE);
    private List<ArrayBuilder> builders;
    private int rows;
    private long position;

    /** The caller closes the channel. */
    public ArrowFileWriter(
            WritableByteChannel out,
            List<Column> columns,
            Map<String, String> metadata,
            boolean isStream,
            @Nullable BufferCodec codec)
            throws IOException {
        this.out = out;
        this.columns = columns;
        this.isStream = isStream;
        this.codec = codec;
        this.schema = new Schema(
                columns.stream()
                        .map(column -> ArrowFields.value(column.name(), column))
                        .toList(),
                metadata);
        this.builders = builders(columns, body);
        if (!isStream) {
            put(ByteBuffer.allocate(Long.BYTES).put(MAGIC).clear());
        }
        put(RecordBody.framed(MessageSerializer.serializeMetadata(schema, IpcOption.DEFAULT)));
    }

    private static List<ArrayBuilder> builders(List<Column> columns, RecordBody body) {
        return columns.stream()
                .map(column -> ArrayBuilder.of(column, body, null))
                .toList();
    }

    @Override
    public void write(InternalRow row) throws IOException {
        for (int i = 0; i < builders.size(); i++) {
            try {
                builders.get(i).append(row, i);
            } catch (ArrayBuilder.BadValue e) {
                throw new WindrowException(
                        ErrorCode.INVALID_DATA,
                        "A value of column '%s' %s. Mend the row, or leave it out with where."
                                .formatted(columns.get(i).name(), e.getMessage()),
                        e);
            }
        }
        if (++rows == ROWS_PER_BATCH || body.cost() > COST_PER_BATCH) {
            flush();
        }
    }

    private void flush() throws IOException {
        body.setRows(rows);
        builders.forEach(builder -> builder.finish(body));
        RecordBody.Payloads none = new RecordBody.Payloads(DecodedFrames.NONE, List.of());
        if (codec != null) {
            body.compress(codec, none);
        }
        blocks.add(new ArrowBlock(position, (int) (body.length() - body.bodyLength()), body.bodyLength()));
        body.writeTo(this::put, none);
        body = new RecordBody(0, Long.MAX_VALUE);
        builders = builders(columns, body);
        rows = 0;
    }

    @Override
    public void finish() throws IOException {
        if (rows > 0) {
            flush();
        }
        put(RecordBody.framed(ByteBuffer.allocate(0)));
        if (!isStream) {
            FlatBufferBuilder builder = new FlatBufferBuilder();
            builder.finish(new ArrowFooter(schema, List.of(), blocks).writeTo(builder));
            int length = builder.dataBuffer().remaining();
            put(builder.dataBuffer());
            put(ByteBuffer.allocate(Integer.BYTES + MAGIC.length)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(length)
                    .put(MAGIC)
                    .flip());
        }
    }

    private void put(ByteBuffer bytes) throws IOException {
        while (bytes.hasRemaining()) {
            position += out.write(bytes);
        }
    }
}
