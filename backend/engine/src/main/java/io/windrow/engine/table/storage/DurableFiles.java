package io.windrow.engine.table.storage;

import io.windrow.engine.job.DaemonThreads;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import org.apache.commons.lang3.function.Failable;
import org.apache.paimon.fs.Path;
import org.apache.paimon.fs.PositionOutputStream;
import org.apache.paimon.fs.PositionOutputStreamWrapper;
import org.apache.paimon.fs.local.LocalFileIO;
import org.apache.paimon.options.Options;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.FileStoreTableFactory;

/**
 * Writes a table's files on a local disk so that they survive a power cut. Paimon's own class never calls {@code fsync}.
 * Each file is forced to disk when it is closed, so a snapshot never names a file that is still only in memory.
 */
public final class DurableFiles extends LocalFileIO {
    private static final long serialVersionUID = 1;
    private static final long EARLY_FORCE_BYTES = 64 << 20;
    private static final Executor FORCERS = Executors.newCachedThreadPool(new DaemonThreads("windrow-force"));

    /** The number of names in the path of the highest folder that a write may have added to. */
    private final int warehouseDepth;

    private DurableFiles(Path table) {
        this.warehouseDepth = local(table).getNameCount() - 2;
    }

    /** The same table, written durably. One in an object store is durable already. */
    public static FileStoreTable of(FileStoreTable table) {
        return table.fileIO().getClass() == LocalFileIO.class
                ? FileStoreTableFactory.createWithoutFallbackBranch(
                        new DurableFiles(table.location()),
                        table.location(),
                        table.schema(),
                        new Options(),
                        table.catalogEnvironment())
                : table;
    }

    /** Forces the newest schema of a table from {@link #of}. The catalog writes schemas, with Paimon's own class. */
    public static void forceSchema(FileStoreTable table) throws IOException {
        if (table.fileIO() instanceof DurableFiles files) {
            long newest = table.schemaManager().latest().orElseThrow().id();
            files.force(table.schemaManager().toSchemaPath(newest));
        }
    }

    @Override
    public PositionOutputStream newOutputStream(Path path, boolean overwrite) throws IOException {
        return new PositionOutputStreamWrapper(super.newOutputStream(path, overwrite)) {
            private boolean closed;
            private long position;
            private long unforced;
            private CompletableFuture<Void> forcing = CompletableFuture.completedFuture(null);

            /** Paimon asks for each row that it writes, and its own stream asks the system each time. */
            @Override
            public long getPos() {
                return position;
            }

            @Override
            public void write(int value) throws IOException {
                super.write(value);
                position++;
            }

            @Override
            public void write(byte[] bytes) throws IOException {
                write(bytes, 0, bytes.length);
            }

            /** The disk takes a large file while it is still being written, or all of that would wait until its close. */
            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                super.write(bytes, offset, length);
                position += length;
                unforced += length;
                if (unforced >= EARLY_FORCE_BYTES && forcing.isDone()) {
                    unforced = 0;
                    forcing = forcing.thenRunAsync(Failable.asRunnable(() -> force(path)), FORCERS);
                }
            }

            @Override
            public void close() throws IOException {
                super.close();
                if (!closed) {
                    closed = true;
                    try {
                        // The system reports a failed write only once, so an early force may have been the one to learn
                        // of it.
                        forcing.join();
                    } catch (CompletionException e) {
                        throw new IOException("Cannot write " + path, e.getCause());
                    }
                    force(path);
                }
            }
        };
    }

    @Override
    public boolean rename(Path from, Path to) throws IOException {
        boolean renamed = super.rename(from, to);
        if (renamed) {
            force(to);
        }
        return renamed;
    }

    /** Paimon's own method writes in place, so a crash would leave an empty tag or hint. */
    @Override
    public void overwriteFileUtf8(Path path, String content) throws IOException {
        Path unfinished = path.createTempPath();
        try {
            writeFile(unfinished, content, false);
            Files.move(local(unfinished), local(path), StandardCopyOption.ATOMIC_MOVE);
            force(path);
        } finally {
            Files.deleteIfExists(local(unfinished));
        }
    }

    /** Forces a file and the folders above it, any of which may be new. */
    private void force(Path path) throws IOException {
        for (var each = local(path); each != null && each.getNameCount() >= warehouseDepth; each = each.getParent()) {
            try (FileChannel channel = FileChannel.open(each)) {
                channel.force(true);
            } catch (NoSuchFileException e) {
                // Its table was deleted or replaced meanwhile, which the commit will report.
                return;
            }
        }
    }

    private static java.nio.file.Path local(Path path) {
        return INSTANCE.toFile(path).toPath().toAbsolutePath();
    }
}
