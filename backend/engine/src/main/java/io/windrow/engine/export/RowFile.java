package io.windrow.engine.export;

import io.windrow.engine.batch.RowWriter;
import io.windrow.engine.table.Column;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.paimon.data.InternalRow;

/** One exported file of rows, while it is written. */
final class RowFile implements Closeable {
    private final FileChannel channel;
    private final RowWriter writer;

    RowFile(Path file, ExportRequest request, List<Column> columns, Map<String, String> metadata) throws IOException {
        Files.createDirectories(Objects.requireNonNull(file.getParent()));
        ExportFormat format = ExportFormat.of(request);
        channel = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            writer = format.writer(channel, columns, metadata, format.compression(request));
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    void write(InternalRow row) throws IOException {
        writer.write(row);
    }

    /** The bytes written so far, without the rows that are still buffered. */
    long bytes() throws IOException {
        return channel.position();
    }

    void finish() throws IOException {
        writer.finish();
        close();
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
