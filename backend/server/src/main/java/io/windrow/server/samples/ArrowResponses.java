package io.windrow.server.samples;

import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.BatchWriter;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.FrameFormat;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.ServletResponseWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** Sends rows to a client as an Arrow IPC stream. */
@Component
public class ArrowResponses {
    static final String MEDIA_TYPE = "application/vnd.apache.arrow.stream";

    public static final String FRAMES = "With `jpeg`, each camera is a list of JPEG files, far smaller and not exact";

    private final BatchWriter writer;
    private final BatchMetrics metrics;

    /** Documents a route that answers through {@link #send}. */
    @Target(ElementType.METHOD)
    @Retention(RetentionPolicy.RUNTIME)
    @ApiResponse(
            responseCode = "200",
            description = "An Arrow IPC stream",
            content = @Content(mediaType = MEDIA_TYPE, schema = @Schema(type = "string", format = "binary")))
    public @interface ArrowStream {}

    ArrowResponses(BatchWriter writer, BatchMetrics metrics) {
        this.metrics = metrics;
        this.writer = writer;
    }

    /** Sends samples to a trainer, and counts them. */
    public void sendSamples(BatchSource samples, FrameFormat frames, HttpServletResponse response) throws IOException {
        long start = System.nanoTime();
        send(samples, frames, response);
        metrics.sent(samples.rows(), Long.parseLong(response.getHeader(HttpHeaders.CONTENT_LENGTH)), start);
    }

    public void send(BatchSource rows, HttpServletResponse response) throws IOException {
        send(rows, FrameFormat.RGB, response);
    }

    public void send(BatchSource rows, FrameFormat frames, HttpServletResponse response) throws IOException {
        writer.write(rows, frames, length -> {
            report(rows.effort(), response);
            response.setContentType(MEDIA_TYPE);
            response.setContentLengthLong(length);
            // Writes to Tomcat's own response, since Spring's wrapper would copy each buffer into a new array.
            ServletResponse bare = response;
            while (bare instanceof ServletResponseWrapper wrapper) {
                bare = wrapper.getResponse();
            }
            ServletOutputStream out = bare.getOutputStream();
            return out::write;
        });
    }

    static void report(Effort effort, HttpServletResponse response) {
        effort.timings().ifPresent(timings -> response.setHeader("Server-Timing", timings));
    }
}
