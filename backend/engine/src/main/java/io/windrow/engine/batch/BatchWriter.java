package io.windrow.engine.batch;

import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.stream.IntStream;

/** Turns any kind's read plan into an Arrow IPC stream whose length is known before its first byte. */
public final class BatchWriter {
    private static final int MAX_SLOTS_PER_RECORD_BATCH = 1 << 20;
    private static final Duration PATIENCE_AT_START = Duration.ofSeconds(5);
    // Once bytes have gone out, giving up would abort the connection.
    private static final Duration PATIENCE_MID_STREAM = Duration.ofMinutes(2);

    private final ColumnCache cache;
    private final FrameReader frames;
    private final ExecutorService blobThreads;
    private final Budget budget;
    private final long maxRecordBatchCost;
    private final long maxResponseBytes;

    /** Opens the response with its length in bytes. It is called only after the first record batch has been loaded. */
    public interface Destination {
        ByteSink open(long length) throws IOException;
    }

    /** The distinct frames of some rows, and their decoded size. */
    public record Frames(List<FrameRequest> requests, long bytes) {}

    private record Stretch(long first, int rows) {}

    public BatchWriter(
            ColumnCache cache,
            FrameReader frames,
            ExecutorService blobThreads,
            long bytesInFlight,
            long maxResponseBytes) {
        this.cache = cache;
        this.frames = frames;
        this.blobThreads = blobThreads;
        this.budget = new Budget(bytesInFlight);
        // A record batch gets half the budget, so that one can be decoded while another is sent.
        this.maxRecordBatchCost = bytesInFlight / 2;
        this.maxResponseBytes = maxResponseBytes;
    }

    /** The part of the budget that batches hold now. */
    public long leasedBytes() {
        return budget.leasedBytes();
    }

    /** The frames that writing these rows would decode. Empty if the rows are too many to plan at once. */
    public Frames frames(BatchSource source) {
        List<FrameRequest> requests = new ArrayList<>();
        long bytes = 0;
        boolean fits =
                source.rows() * source.schemas().of(source, FrameFormat.RGB).slotsPerRow()
                        <= MAX_SLOTS_PER_RECORD_BATCH;
        for (OutputColumn column : source.plan(0, fits ? (int) source.rows() : 0)) {
            if (column instanceof OutputColumn.Stored camera
                    && camera.read().column().isCamera()) {
                Slots slots = new Slots(camera, cache);
                Set<Long> seen = new HashSet<>();
                IntStream.range(0, slots.count())
                        .filter(slot -> seen.add(slots.identity(slot)))
                        .mapToObj(slots::frame)
                        .filter(Objects::nonNull)
                        .forEach(requests::add);
                bytes += seen.size() * camera.read().frameBytes();
            }
        }
        return new Frames(requests, bytes);
    }

    public void write(BatchSource source, Destination destination) throws IOException {
        write(source, FrameFormat.RGB, destination);
    }

    /**
     * Writes the rows as an Arrow stream. Once the destination is open, only loading a later record batch or writing
     * can still fail.
     */
    public void write(BatchSource source, FrameFormat format, Destination destination) throws IOException {
        KnownSchemas.Known known = source.schemas().of(source, format);
        requireWithinLimit(source, (long) (known.leastRowBytes() * source.rows()));
        ByteBuffer schema = known.message().duplicate();
        ByteBuffer end = RecordBody.framed(ByteBuffer.allocate(0));

        List<Stretch> stretches = new ArrayList<>();
        long length = (long) schema.remaining() + end.remaining();
        int rows = Math.max(1, MAX_SLOTS_PER_RECORD_BATCH / known.slotsPerRow());
        RecordBody only = null;
        for (long first = 0; first < source.rows(); ) {
            Stretch stretch = new Stretch(first, (int) Math.min(rows, source.rows() - first));
            try {
                RecordBody body = layOut(source, stretch, format);
                length += body.length();
                requireWithinLimit(source, length);
                stretches.add(stretch);
                first += stretch.rows();
                only = stretch.rows() == source.rows() ? body : null;
            } catch (RecordBody.Overflow e) {
                if (stretch.rows() == 1) {
                    throw new WindrowException(
                            ErrorCode.TOO_LARGE,
                            "One sample has a column of more than 2 GiB. Use fewer offsets, or resize its frames.");
                }
                rows = (stretch.rows() + 1) / 2;
            }
        }

        ByteSink sink = null;
        for (Stretch stretch : stretches) {
            RecordBody body = only != null ? only : layOut(source, stretch, format);
            try (Budget.Lease unused =
                            budget.acquire(body.cost(), sink == null ? PATIENCE_AT_START : PATIENCE_MID_STREAM);
                    RecordBody.Payloads payloads = body.load(frames, blobThreads)) {
                sink = sink != null ? sink : start(destination, length, schema);
                body.writeTo(sink, payloads);
            }
        }
        (sink != null ? sink : start(destination, length, schema)).write(end);
    }

    private static ByteSink start(Destination destination, long length, ByteBuffer schema) throws IOException {
        ByteSink sink = destination.open(length);
        sink.write(schema);
        return sink;
    }

    private RecordBody layOut(BatchSource source, Stretch stretch, FrameFormat format) {
        return BodyLayout.of(
                source.plan(stretch.first(), stretch.rows()),
                stretch.rows(),
                cache,
                format == FrameFormat.JPEG ? frames : null,
                maxRecordBatchCost);
    }

    static int slotsPerRow(List<OutputColumn> columns) {
        return columns.stream()
                .mapToInt(column -> column instanceof OutputColumn.Stored stored
                        ? Math.max(1, stored.steps())
                        : column instanceof OutputColumn.Floats floats ? floats.numbersInRow() : 1)
                .sum();
    }

    private void requireWithinLimit(BatchSource source, long bytes) {
        if (bytes > maxResponseBytes) {
            throw new WindrowException(
                    ErrorCode.TOO_LARGE,
                    ("These %d rows come to at least %d bytes, and windrow.limits.response-size allows %d. Ask for"
                                    + " fewer at a time.")
                            .formatted(source.rows(), bytes, maxResponseBytes));
        }
    }
}
