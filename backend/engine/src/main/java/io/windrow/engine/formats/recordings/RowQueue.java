package io.windrow.engine.formats.recordings;

import io.windrow.engine.job.DaemonThreads;
import io.windrow.engine.job.Handover;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Passes rows to the table's writer, in order. Reading, encoding pictures and writing each have threads of their own. */
final class RowQueue implements AutoCloseable {
    /** For a pass that only looks. */
    static final RowQueue DISCARDING = new RowQueue(null);

    private static final int ROW_BYTES = 256;

    private final @Nullable Handover<Supplier<GenericRow>> writer;
    private final ExecutorService encoders = Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(), new DaemonThreads("windrow-pictures"));

    RowQueue(@Nullable Consumer<InternalRow> action) {
        this.writer = action == null ? null : new Handover<>(row -> action.accept(row.get()));
    }

    /** Adds a row that holds about so many bytes in memory. */
    void add(GenericRow row, long bytes) {
        if (writer != null) {
            writer.add(() -> row, ROW_BYTES + bytes);
        }
    }

    /** Adds a row that takes long to make. */
    void addLater(Supplier<GenericRow> row, long bytes) {
        if (writer != null) {
            writer.add(CompletableFuture.supplyAsync(row, encoders)::join, ROW_BYTES + bytes);
        }
    }

    /** Waits until the writer has taken every row. */
    void drain() {
        if (writer != null) {
            writer.finish();
        }
    }

    @Override
    public void close() {
        if (writer != null) {
            writer.close();
        }
        encoders.shutdownNow();
    }
}
