package io.windrow.engine.export;

import io.windrow.engine.batch.ArrowFileWriter;
import io.windrow.engine.batch.BufferCodec;
import io.windrow.engine.batch.RowWriter;
import io.windrow.engine.formats.parquet.ParquetRowWriter;
import io.windrow.engine.table.Column;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** The formats that a version is exported in, each with its compressions, the default first. */
enum ExportFormat {
    ARROW(".feather", "none lz4 zstd"),
    ARROW_STREAM(".arrows", "none lz4 zstd"),
    PARQUET(".parquet", "zstd snappy none"),
    LEROBOT("", "zstd snappy none");

    private final String extension;
    private final String compressions;

    ExportFormat(String extension, String compressions) {
        this.extension = extension;
        this.compressions = compressions;
    }

    static ExportFormat of(ExportRequest request) {
        return Stream.of(values())
                .filter(format -> format.toString().equals(request.format()))
                .findAny()
                .orElseThrow(() -> ExportRequest.invalid(
                        "format",
                        "is '%s'. Use one of %s."
                                .formatted(
                                        Wording.brief(request.format()),
                                        Wording.names(Stream.of(values())
                                                .map(ExportFormat::toString)
                                                .toList()))));
    }

    String extension() {
        return extension;
    }

    String compression(ExportRequest request) {
        List<String> choices = List.of(compressions.split(" ", -1));
        String chosen = Objects.requireNonNullElse(request.compression(), choices.get(0));
        if (!choices.contains(chosen)) {
            throw ExportRequest.invalid(
                    "compression",
                    "is '%s'. With %s, use one of %s.".formatted(Wording.brief(chosen), this, Wording.names(choices)));
        }
        return chosen;
    }

    RowWriter writer(FileChannel out, List<Column> columns, Map<String, String> metadata, String compression)
            throws IOException {
        String codec = compression.equals("none") ? null : compression.toUpperCase(Locale.ROOT);
        return this == ARROW || this == ARROW_STREAM
                ? new ArrowFileWriter(
                        out, columns, metadata, this == ARROW_STREAM, codec == null ? null : BufferCodec.valueOf(codec))
                : new ParquetRowWriter(out, columns, metadata, CompressionCodecName.fromConf(codec));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
