package io.windrow.engine.export;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A request to export a version. Jobs store it as JSON.
 *
 * @param flattenArrays by default true
 * @param metadata goes into the files' schema
 * @param name of the files, or of the LeRobot folder; by default {@code data}
 * @param columns by default all but {@code _sample_index} and {@code source}
 * @param layout of a LeRobot folder: {@code v3.0} by default, or {@code v2.1}, which GR00T reads
 */
public record ExportRequest(
        String format,
        @Nullable String compression,
        @Nullable Boolean flattenArrays,
        @Nullable Map<String, String> metadata,
        @Nullable Long rowsPerFile,
        @Nullable String name,
        @Nullable List<String> columns,
        @Nullable SeriesColumns series,
        @Nullable String layout) {

    /** A request with the default layout. */
    public ExportRequest(
            String format,
            @Nullable String compression,
            @Nullable Boolean flattenArrays,
            @Nullable Map<String, String> metadata,
            @Nullable Long rowsPerFile,
            @Nullable String name,
            @Nullable List<String> columns,
            @Nullable SeriesColumns series) {
        this(format, compression, flattenArrays, metadata, rowsPerFile, name, columns, series, null);
    }

    /** The table's columns that make GluonTS series. */
    public record SeriesColumns(
            String target,
            @Nullable List<String> dynamic,
            @JsonProperty("static") @Nullable List<String> constant) {}

    boolean flattens() {
        return !Objects.equals(flattenArrays, false);
    }

    boolean hasFilesPerEpisode() {
        return FilesPerEpisode.NAME.equals(layout);
    }

    long rowsInAFile() {
        return Objects.requireNonNullElse(rowsPerFile, Long.MAX_VALUE);
    }

    String fileName() {
        return Objects.requireNonNullElse(name, "data");
    }

    Map<String, String> givenMetadata() {
        return Objects.requireNonNullElse(metadata, Map.of());
    }

    static WindrowException invalid(String field, String sentence) {
        return WindrowException.field(ErrorCode.INVALID_REQUEST, "/" + field.replace('.', '/'), field + " " + sentence);
    }
}
