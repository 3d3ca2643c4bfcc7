package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.table.schema.DeclaredZones;
import io.windrow.engine.table.schema.NewSchema;
import io.windrow.engine.table.schema.TableColumns;
import io.windrow.engine.table.schema.VideoColumns;
import io.windrow.engine.table.storage.DurableFiles;
import io.windrow.engine.table.write.AttemptFiles;
import io.windrow.engine.table.write.GlobalIndexes;
import io.windrow.engine.table.write.RecordedFrames;
import io.windrow.engine.table.write.SingleCommit;
import io.windrow.engine.table.write.TableClaim;
import io.windrow.engine.table.write.WrittenEpisodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.manifest.ManifestCommittable;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.sink.TableCommitImpl;
import org.apache.paimon.table.sink.TableWriteImpl;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes rows into a table, in order and in one snapshot. Closing without a commit leaves nothing
 * behind. Use a writer from one thread at a time.
 */
public final class TableWriter implements AutoCloseable {
    static final String INDEX_USER_PREFIX = "windrow-index-";

    private static final Logger LOG = LoggerFactory.getLogger(TableWriter.class);

    private final Warehouse warehouse;
    private final TableName name;
    private final Map<String, String> options;
    private final WriteMode mode;
    private final String jobId;
    private final String attempt = UUID.randomUUID().toString().substring(0, 13);
    private final AttemptFiles ownFiles;
    private final FileStoreTable table;
    private final long schemaId;
    private final long schemaTime;
    private final @Nullable TableWidening widening;
    private final @Nullable TableSchema withNewCameras;
    private final UnaryOperator<InternalRow> adapter;
    private final TableWriteImpl<?> files;
    private final @Nullable RecordedFrames addedFrames;

    private final WrittenEpisodes episodes;
    private final List<PartWriter.Part> parts = new ArrayList<>();
    private @Nullable TableClaim claim;
    private @Nullable WriteResult result;
    private boolean filesMayBeCommitted;
    private boolean closed;
    private long rows;
    private @Nullable Long predecessor;
    private CommitNote.Credit credit = CommitNote.Credit.NONE;
    private Map<String, String> changedOptions = Map.of();
    private List<Origins.ImportedFile> origins = List.of();

    /**
     * Starts a write. A table that it creates counts as absent until the commit.
     *
     * @param columns those of the rows to come; an existing table's may be in another order, wider or more
     * @param options table options, set when the table is created or overwritten
     * @param jobId names the commit: a job that has committed to this table writes nothing more to it
     */
    public static TableWriter open(
            Warehouse warehouse,
            TableName name,
            List<Column> columns,
            Map<String, String> options,
            WriteMode mode,
            String jobId) {
        return open(warehouse, name, columns, options, mode, jobId, null);
    }

    /** The same, for a write whose commit also widens some of the table's columns. */
    public static TableWriter open(
            Warehouse warehouse,
            TableName name,
            List<Column> columns,
            Map<String, String> options,
            WriteMode mode,
            String jobId,
            @Nullable TableWidening widening) {
        NewSchema.checkNames(columns);
        return new TableWriter(
                warehouse, name, columns, DeclaredZones.addedTo(options, columns), mode, jobId, widening);
    }

    private TableWriter(
            Warehouse warehouse,
            TableName name,
            List<Column> columns,
            Map<String, String> options,
            WriteMode mode,
            String jobId,
            @Nullable TableWidening widening) {
        this.widening = widening;
        this.warehouse = warehouse;
        this.name = name;
        this.options = Map.copyOf(options);
        this.mode = mode;
        this.jobId = jobId;
        this.ownFiles = AttemptFiles.of(jobId, attempt);
        try {
            FileStoreTable target = warehouse.tables().existing(name);
            result = target == null
                    ? null
                    : WriteTarget.committedBy(target, jobId).orElse(null);
            if (result == null) {
                WriteTarget.check(target, name, mode);
            }
            if (target == null) {
                Map<String, String> marked = new HashMap<>(options);
                marked.put(Tables.CREATED_BY_OPTION, jobId);
                marked.put(TableClaim.ATTEMPT_OPTION, attempt);
                claim = TableClaim.create(warehouse.tables(), name, NewSchema.of(columns, marked));
                target = claim.table();
            } else {
                target = OverwriteOptions.settled(warehouse.tables(), name, target);
            }
            schemaId = target.schema().id();
            schemaTime = Tables.schemaTime(target);
            addedFrames = mode == WriteMode.APPEND && claim == null ? RecordedFrames.addedTo(target) : null;
            withNewCameras =
                    mode == WriteMode.OVERWRITE && widening == null ? VideoColumns.adding(target, columns) : null;
            target = withNewCameras == null ? target : target.copy(withNewCameras);
            target = widening == null ? target : widening.foresee(target);
            adapter = RowAdapter.between(columns, TableColumns.of(target.schema()), "table '%s'".formatted(name));
            table = DurableFiles.of(target.copy(writeOptions(target, ownFiles.prefix())));
            episodes = new WrittenEpisodes(table.rowType());
            files = table.newWrite(WriteTarget.commitUser(jobId)).withIgnorePreviousFiles(true);
        } catch (Exception e) {
            closeQuietly(claim, name);
            throw WindrowException.from(e, "opening table '%s' for writing".formatted(name));
        }
    }

    /** Adds a row. The caller may reuse it afterwards. */
    public void write(InternalRow row) {
        if (result != null) {
            return;
        }
        try {
            InternalRow fitted = adapter.apply(row);
            if (addedFrames != null) {
                addedFrames.add(fitted);
            }
            episodes.add(fitted);
            files.write(fitted);
            rows++;
        } catch (Exception e) {
            throw WindrowException.from(e, "writing table '%s'".formatted(name));
        }
    }

    /** Lets other processes write parts of this commit, with {@link PartWriter}. */
    public PartWriter.Share share() {
        return new PartWriter.Share(jobId, ownFiles.prefix());
    }

    /** Adds a part's rows after those of the parts so far. The commit deletes the files of parts never included. */
    public void include(PartWriter.Part part) {
        parts.add(part);
        rows += part.rows();
    }

    /** Records in the commit which source files the rows came from, in order. */
    public void noteOrigins(List<Origins.ImportedFile> imported) {
        origins = imported;
    }

    /** Records in the commit who asked for it, and from what source. */
    public void noteCredit(CommitNote.Credit given) {
        credit = given;
    }

    /** Makes an append fail if another import or a restore has committed after this snapshot. */
    public void appendOnlyAfter(long snapshot) {
        predecessor = mode == WriteMode.APPEND ? snapshot : null;
    }

    /** Makes an append change these table options in the same commit as its rows. */
    public void changeOptions(Map<String, String> changed) {
        changedOptions = Map.copyOf(changed);
    }

    /** Makes the rows visible. If this job has committed before, returns that result and changes nothing. */
    public WriteResult commit() {
        try {
            if (result == null) {
                result = commitRows();
            }
            if (mode == WriteMode.OVERWRITE || !changedOptions.isEmpty()) {
                WriteTarget.adoptOptions(warehouse, name, jobId);
            }
            return result;
        } catch (Exception e) {
            throw WindrowException.from(e, "committing to table '%s'".formatted(name));
        }
    }

    /**
     * After the commit, extends Paimon's global btree index of each column over the rows that it
     * lacks, in a snapshot of its own. Lookups work without the index, so a failure is a warning.
     */
    public void index(List<String> columns, Progress progress) {
        try {
            GlobalIndexes.extend(table, columns, INDEX_USER_PREFIX + jobId);
        } catch (Exception e) {
            LOG.warn("Could not index {} of table {}", columns, name, e);
            progress.warn(
                    "INDEX_NOT_BUILT",
                    ("The rows are in table '%s', but the index on %s could not be built, so lookups will scan. The"
                                    + " next import builds it. The server's log has the cause.")
                            .formatted(name, String.join(" and ", columns)));
        }
    }

    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        closeQuietly(files, name);
        if (!filesMayBeCommitted) {
            closeQuietly(() -> ownFiles.delete(table), name);
        }
        closeQuietly(claim, name);
    }

    private WriteResult commitRows() throws Exception {
        ManifestCommittable commit = new ManifestCommittable(BatchWriteBuilder.COMMIT_IDENTIFIER);
        files.prepareCommit().forEach(commit::addFileCommittable);
        for (PartWriter.Part part : parts) {
            part.commitMessages().forEach(commit::addFileCommittable);
        }
        if (!parts.isEmpty()) {
            ownFiles.deleteAllBut(table, commit.fileCommittables());
        }
        note().asProperties().forEach(commit::addProperty);
        if (!origins.isEmpty()) {
            commit.addProperty(Origins.PROPERTY, JsonMapper.shared().writeValueAsString(origins));
        }
        if (mode == WriteMode.OVERWRITE) {
            commit.addProperty(OverwriteOptions.PROPERTY, JsonMapper.shared().writeValueAsString(options));
        } else if (!changedOptions.isEmpty()) {
            commit.addProperty(OverwriteOptions.PROPERTY, JsonMapper.shared().writeValueAsString(changedOptions));
        }
        long checked = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
        Optional<WriteResult> earlier = WriteTarget.committedBy(table, jobId);
        if (earlier.isPresent()) {
            return earlier.get();
        }
        checkTableIsTheOneOpened();
        ownFiles.requirePresent(table, commit.fileCommittables());
        if (addedFrames != null) {
            addedFrames.refuseRepeats(warehouse, name);
        }
        if (widening != null) {
            widening.apply(table);
        }
        if (withNewCameras != null) {
            VideoColumns.commit(table, name, withNewCameras);
        }
        DurableFiles.forceSchema(table);
        FileStoreTable guarded = predecessor == null
                ? SingleCommit.guard(table, checked)
                : SingleCommit.guard(table, predecessor, WriteTarget.USER_PREFIX);
        filesMayBeCommitted = true;
        try (TableCommitImpl committer = guarded.newCommit(WriteTarget.commitUser(jobId))) {
            boolean replaces = mode == WriteMode.OVERWRITE && claim == null;
            committer
                    .withOverwrite(replaces ? Map.of() : null)
                    .ignoreEmptyCommit(false)
                    .commit(commit);
        } catch (Exception e) {
            // The commit may have landed although its reply was lost, and after a storage failure it still may.
            if (WriteTarget.committedBy(table, jobId).isEmpty()) {
                filesMayBeCommitted = WindrowException.from(e, "committing").code() == ErrorCode.UNAVAILABLE;
                throw e;
            }
        }
        Optional<WriteResult> committed = WriteTarget.committedBy(table, jobId);
        filesMayBeCommitted = committed.isPresent();
        return committed.orElseThrow(() -> new WindrowException(
                ErrorCode.CONFLICT, "Another import has changed table '%s' meanwhile. Import again.".formatted(name)));
    }

    private void checkTableIsTheOneOpened() {
        FileStoreTable current = warehouse.tables().existingOrUnborn(name);
        if (current == null
                || !Objects.equals(
                        current.options().get(TableClaim.ATTEMPT_OPTION),
                        table.options().get(TableClaim.ATTEMPT_OPTION))
                || current.schema().id() < schemaId
                || current.schemaManager().schema(schemaId).timeMillis() != schemaTime) {
            throw new WindrowException(
                    ErrorCode.CONFLICT,
                    "Table '%s' was dropped or replaced while it was being written. Import again.".formatted(name));
        }
    }

    private CommitNote note() {
        CommitNote.Action action = claim != null ? CommitNote.Action.CREATE : CommitNote.Action.valueOf(mode.name());
        return new CommitNote(
                jobId, action, credit.source(), credit.author(), rows, episodes.count(), episodes.ranges(), null);
    }

    static Map<String, String> writeOptions(FileStoreTable table, String filePrefix) {
        Map<String, String> options = new HashMap<>();
        // No compaction and no expiry: an import adds one snapshot and removes none.
        options.put("write-only", "true");
        options.put("dynamic-partition-overwrite", "false");
        options.put("data-file.prefix", filePrefix);
        // By default Parquet first checks a page's size after 100 rows, which is too late for values of megabytes.
        options.put("parquet.page.size.row.check.min", "1");
        TableColumns.of(table.schema())
                .forEach(column -> column.parquetPathWithoutDictionary()
                        .ifPresent(path -> options.put("parquet.enable.dictionary#" + path, "false")));
        if (!table.options().containsKey("file.block-size")) {
            // A row group is held in memory until it is full.
            options.put("file.block-size", "32 mb");
        }
        if (table.options().containsKey(NewSchema.VIDEO_FIELDS_OPTION)) {
            // A video that spans two data files is stored in both, so the files are made large.
            options.put("target-file-size", "16 gb");
        }
        return options;
    }

    private static void closeQuietly(@Nullable AutoCloseable resource, TableName name) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (Exception e) {
            LOG.warn("Could not clean up after writing table {}", name, e);
        }
    }
}
