package io.windrow.server.settings;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * The {@code windrow.limits.*} settings. A refusal names the setting.
 *
 * @param indices sample indices or lookup keys in one call
 * @param responseSize decoded bytes in one response
 * @param offsets offsets of one column
 * @param pageSize items in one page of a list
 * @param uploadSize bytes of one uploaded file
 */
public record Limits(
        @DefaultValue("16MB") DataSize requestSize,
        @DefaultValue("64") int nestingDepth,
        @DefaultValue("65536") int indices,
        @DefaultValue("4GB") DataSize responseSize,
        @DefaultValue("65536") int offsets,
        @DefaultValue("8MB") DataSize checkpointSize,
        @DefaultValue("1000") int pageSize,
        @DefaultValue("64GB") DataSize uploadSize) {
    private static final long LARGEST_IN_MEMORY = DataSize.ofGigabytes(1).toBytes();

    public Limits {
        check("request-size", requestSize.toBytes(), LARGEST_IN_MEMORY);
        check("nesting-depth", nestingDepth, 400);
        check("indices", indices, Integer.MAX_VALUE);
        check("response-size", responseSize.toBytes(), Long.MAX_VALUE);
        check("offsets", offsets, Integer.MAX_VALUE);
        check("checkpoint-size", checkpointSize.toBytes(), LARGEST_IN_MEMORY);
        check("page-size", pageSize, 1_000_000);
        check("upload-size", uploadSize.toBytes(), Long.MAX_VALUE);
    }

    /** Refuses a request's field that asks for too many samples or keys at once. */
    public void checkIndices(String field, int count) {
        if (count > indices) {
            throw WindrowException.field(
                    ErrorCode.TOO_LARGE,
                    "/" + field,
                    "%s asks for %d rows, and windrow.limits.indices allows %d a call. Ask for fewer at a time."
                            .formatted(field, count, indices));
        }
    }

    private static void check(String name, long value, long largest) {
        if (value < 1 || value > largest) {
            throw new IllegalArgumentException(
                    "windrow.limits.%s is %d. Use a value from 1 to %d.".formatted(name, value, largest));
        }
    }
}
