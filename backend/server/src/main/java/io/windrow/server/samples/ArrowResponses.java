package io.windrow.server.samples;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.FrameFormat;
import io.windrow.engine.batch.PlacesSink;
import io.windrow.engine.media.FrameLeases;
import io.windrow.engine.version.Samples;
import io.windrow.server.http.LargeBody;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.stereotype.Component;

/** Sends rows to a client as an Arrow IPC stream. */
@Component
public class ArrowResponses {
    static final String MEDIA_TYPE = "application/vnd.apache.arrow.stream";
    private static final String PLACES_TYPE = "application/vnd.windrow.places";
    private static final String STREAM_LENGTH = "Windrow-Stream-Length";
    /** Places are sent in chunks, and the client pays for each. Tomcat's usual 8 kB would make dozens of a batch. */
    private static final int CHUNK_BYTES = 128 << 10;

    public static final String FRAMES = "With `jpeg`, each camera is a list of JPEG files, far smaller and not exact";

    private final BatchWriter writer;
    private final BatchMetrics metrics;
    private final SharedMemory sharedMemory;
    private final HttpServletRequest request;

    /** Documents a route that answers through {@link #send}. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ApiResponse(
            responseCode = "200",
            description = "An Arrow IPC stream",
            content = @Content(mediaType = MEDIA_TYPE, schema = @Schema(type = "string", format = "binary")))
    public @interface ArrowStream {}

    /** @param request stands for the request of the thread that uses it */
    ArrowResponses(BatchWriter writer, BatchMetrics metrics, SharedMemory sharedMemory, HttpServletRequest request) {
        this.request = request;
        this.sharedMemory = sharedMemory;
        this.metrics = metrics;
        this.writer = writer;
    }

    /** Sends samples to a trainer, and counts them. One on this machine gets the places of cached frames. */
    public void sendSamples(Samples version, long[] indices, FrameFormat frames, HttpServletResponse response)
            throws IOException {
        long start = System.nanoTime();
        BatchSource samples = version.batch(indices);
        Optional<FrameLeases.Lease> lease =
                frames == FrameFormat.RGB && version.hasCameras() ? sharedMemory.leaseFor(request) : Optional.empty();
        long bytes = lease.isPresent() ? sendPlaces(samples, lease.get(), response) : send(samples, frames, response);
        metrics.sent(samples.rows(), bytes, start);
    }

    public void send(BatchSource rows, HttpServletResponse response) throws IOException {
        send(rows, FrameFormat.RGB, response);
    }

    /** Returns the length of the stream that the places stand for. */
    private long sendPlaces(BatchSource samples, FrameLeases.Lease lease, HttpServletResponse response)
            throws IOException {
        try (lease) {
            PlacesSink sink = new PlacesSink(bytes -> new LargeBody(request, response).write(bytes), lease);
            writer.write(samples, FrameFormat.RGB, length -> {
                report(samples.effort(), response);
                response.setContentType(PLACES_TYPE);
                response.setBufferSize(CHUNK_BYTES);
                response.setHeader(STREAM_LENGTH, Long.toString(length));
                response.setHeader("Windrow-Lease", lease.description());
                return sink;
            });
            sink.finish();
        }
        return Long.parseLong(response.getHeader(STREAM_LENGTH));
    }

    /** Returns the stream's length. */
    public long send(BatchSource rows, FrameFormat frames, HttpServletResponse response) throws IOException {
        AtomicLong sent = new AtomicLong();
        writer.write(rows, frames, length -> {
            sent.set(length);
            report(rows.effort(), response);
            response.setContentType(MEDIA_TYPE);
            response.setContentLengthLong(length);
            return new LargeBody(request, response);
        });
        return sent.get();
    }

    static void report(Effort effort, HttpServletResponse response) {
        effort.timings().ifPresent(timings -> response.setHeader("Server-Timing", timings));
    }
}
