package io.windrow.engine.batch;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.Schema;

/** Remembers what follows from a plan's columns alone. Sources with the same columns, such as a version's batches, share one. */
public final class KnownSchemas {
    private final Map<FrameFormat, Known> known = new ConcurrentHashMap<>();

    /** @param message the first of an Arrow stream. It is shared, so write a duplicate. */
    record Known(ByteBuffer message, double leastRowBytes, int slotsPerRow) {}

    Known of(BatchSource source, FrameFormat format) {
        return known.computeIfAbsent(format, unused -> {
            List<OutputColumn> columns = source.plan(0, 0);
            Schema schema = new Schema(columns.stream()
                    .map(column -> ArrowFields.of(column, format))
                    .toList());
            return new Known(
                    RecordBody.framed(MessageSerializer.serializeMetadata(schema, IpcOption.DEFAULT)),
                    columns.stream()
                            .map(column -> ArrowFields.of(column, FrameFormat.RGB))
                            .mapToDouble(ArrowFields::minimumBytes)
                            .sum(),
                    BatchWriter.slotsPerRow(columns));
        });
    }
}
