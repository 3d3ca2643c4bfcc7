package io.windrow.engine.formats;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.contract.TargetTable;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.source.S3Roots;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.CommitNote;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteResult;
import io.windrow.engine.table.WriteTarget;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Imports files, or another table, into a table. It is safe to use from many threads, and imports into one table run
 * one at a time.
 */
public final class Importer {
    private static final long CANCEL_CHECK_MILLIS = 200;
    private static final long PREVIEW_DOWNLOAD_BYTES = 256L << 20;

    private final Warehouse warehouse;
    private final Sources sources;
    private final Formats formats;
    private final LoadingCache<TableName, Lock> turns =
            Caffeine.newBuilder().weakValues().build(table -> new ReentrantLock());

    /** An importer of the built-in formats. */
    public Importer(Warehouse warehouse, Sources sources, FrameReader frames) {
        this(warehouse, sources, Formats.builtIn(frames));
    }

    public Importer(Warehouse warehouse, Sources sources, Formats formats) {
        this.warehouse = warehouse;
        this.sources = sources;
        this.formats = formats;
    }

    /** The table that a source such as {@code table://database.name} copies. */
    public static Optional<String> tableIn(String source) {
        return Optional.of(source)
                .filter(TableImport::isTable)
                .map(table -> table.substring(TableImport.SCHEME.length()));
    }

    /** Refuses what is plainly wrong, without reading data or using the network. */
    public void validate(ImportRequest request) {
        validateSource(request);
        WriteTarget.check(warehouse, request.table(), request.mode());
    }

    /**
     * Runs an import, which adds one snapshot or changes nothing. A job that has already committed gets the same
     * result again.
     */
    public ImportResult run(ImportRequest request, String jobId, Progress progress) {
        return run(request, jobId, new CommitNote.Credit(request.source(), null), progress);
    }

    /** The same, with what the table's history is to say of the import. */
    public ImportResult run(ImportRequest request, String jobId, CommitNote.Credit credit, Progress progress) {
        TableName table = request.table();
        Lock turn = turns.get(table);
        await(turn, progress);
        try {
            Optional<WriteResult> earlier = WriteTarget.committedBy(warehouse, table, jobId);
            if (earlier.isPresent()) {
                WriteTarget.adoptOptions(warehouse, table, jobId);
            }
            WriteResult result = earlier.isPresent() ? earlier.get() : importRows(request, jobId, credit, progress);
            return new ImportResult(table.toString(), result.snapshot(), result.rows());
        } catch (IOException | RuntimeException e) {
            throw WindrowException.from(e, "importing '%s' into table '%s'".formatted(request.source(), table));
        } finally {
            turn.unlock();
        }
    }

    /** Shows the columns and first rows that an import of files on the server or in S3 would make. It writes nothing. */
    public ImportPreview preview(ImportRequest request) {
        validateSource(request);
        if (!Sources.isLocal(request.source()) && !request.source().startsWith(S3Roots.SCHEME)) {
            throw Source.invalid("'%s' is neither on the server nor in S3, so it has no preview. Start the import."
                    .formatted(request.source()));
        }
        try (Source source = sources.open(request.source(), Progress.NONE)) {
            source.limitDownloads(PREVIEW_DOWNLOAD_BYTES);
            Format format = formats.of(request, source);
            if (!format.hasPreview()) {
                Reading reading = reading(request, source, true, true, Progress.NONE);
                format.glance(reading);
                return ImportPreview.of(format, List.of(), List.of(), reading.notes());
            }
            List<Column> target = WriteTarget.columns(warehouse, request.table());
            return read(
                    format,
                    mayGuess -> reading(request, source, true, mayGuess, Progress.NONE),
                    (rows, notes) -> Previews.of(format, rows, notes, target));
        } catch (IOException | RuntimeException e) {
            throw WindrowException.from(e, "reading '%s'".formatted(request.source()));
        }
    }

    private void validateSource(ImportRequest request) {
        if (TableImport.isTable(request.source())) {
            TableImport.validate(warehouse, request);
            return;
        }
        formats.check(request);
        sources.check(request.source());
    }

    private WriteResult importRows(ImportRequest request, String jobId, CommitNote.Credit credit, Progress progress)
            throws IOException {
        validate(request);
        ImportWriter writer = new ImportWriter(warehouse, request, jobId, credit, progress);
        if (TableImport.isTable(request.source())) {
            return writer.write(new TableImport(warehouse, request, progress), new Notes());
        }
        try (Source source = sources.open(request.source(), progress)) {
            return read(
                    formats.of(request, source),
                    mayGuess -> reading(request, source, false, mayGuess, progress),
                    writer::write);
        }
    }

    private Reading reading(
            ImportRequest request, Source source, boolean isPreview, boolean mayGuess, Progress progress) {
        return new Reading(
                source,
                sources,
                new Options(request.options()),
                new TargetTable(warehouse, request.table(), request.mode()),
                request.format() != null,
                isPreview,
                mayGuess,
                progress,
                new Notes());
    }

    /** What is done with a format's rows: they are previewed or written. */
    private interface Use<T> {
        T of(Rows rows, Notes notes) throws IOException;
    }

    /** Lets the format guess at first, and reads the source a second time if a guess proves wrong. */
    private static <T> T read(Format format, Function<Boolean, Reading> readings, Use<T> use) throws IOException {
        for (boolean mayGuess = true; ; mayGuess = false) {
            Reading reading = readings.apply(mayGuess);
            try (Rows rows = format.read(reading)) {
                return use.of(rows, reading.notes());
            } catch (RuntimeException e) {
                if (!mayGuess || ExceptionUtils.indexOfType(e, WrongGuess.class) < 0) {
                    throw e;
                }
            }
        }
    }

    private static void await(Lock turn, Progress progress) {
        try {
            while (!turn.tryLock(CANCEL_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
                progress.checkCancelled();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WindrowException(ErrorCode.CANCELLED, "The import was stopped before it began.", e);
        }
    }
}
