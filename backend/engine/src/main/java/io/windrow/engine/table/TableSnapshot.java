package io.windrow.engine.table;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.filter.Filter;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.catalog.AccessRules;
import io.windrow.engine.table.catalog.OverwriteOptions;
import io.windrow.engine.table.pypaimon.PypaimonLayout;
import io.windrow.engine.table.pypaimon.RobotInfo;
import io.windrow.engine.table.pypaimon.TextColumn;
import io.windrow.engine.table.pypaimon.TextJoin;
import io.windrow.engine.table.read.Pruning;
import io.windrow.engine.table.read.ScanSplits;
import io.windrow.engine.value.Wording;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.Snapshot;
import org.apache.paimon.fs.Path;
import org.apache.paimon.io.DataFileMeta;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.SpecialFields;
import org.apache.paimon.table.source.DataSplit;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.table.source.Split;
import org.apache.paimon.table.source.TableRead;
import org.apache.paimon.types.BlobType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.Range;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One snapshot of a table, open for reading. Its rows and columns never change, and any number of threads may read it.
 */
public sealed class TableSnapshot permits ComputedTable {
    public static final String ROW_ID = SpecialFields.ROW_ID.name();

    private static final Duration TRUSTED = Duration.ofSeconds(1);
    // A check takes about a dozen round trips to an object store, so it is made less often there.
    private static final Duration TRUSTED_IN_OBJECT_STORE = Duration.ofSeconds(4);

    private final SnapshotRef source;
    private final FileStoreTable table;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final Snapshots snapshots;
    private final Runnable verifier;
    private final Blobs blobs;
    private final long trustedNanos;
    private final AtomicBoolean verifying = new AtomicBoolean();
    private volatile long verifiedAt = System.nanoTime();
    private volatile long averageRowBytes = -1;

    TableSnapshot(
            SnapshotRef source, Snapshot snapshot, FileStoreTable latest, Snapshots snapshots, Runnable verifier) {
        this.snapshots = snapshots;
        this.source = source;
        this.verifier = verifier;
        this.trustedNanos = (latest.fileIO().isObjectStore() ? TRUSTED_IN_OBJECT_STORE : TRUSTED).toNanos();
        TableSchema schema = latest.schemaManager().schema(source.schemaId());
        this.table = latest.copy(schema.copy(readOptions(source, OverwriteOptions.of(schema, snapshot), latest)));
        this.blobs = new Blobs(table, snapshots.links(), this::explain);
        for (Column column : PypaimonLayout.columns(table.schema(), source.pypaimon())) {
            columns.put(column.name(), column);
        }
    }

    /** For rows that are computed from another snapshot's. */
    TableSnapshot(TableSnapshot stored, List<Column> computed) {
        this.snapshots = stored.snapshots;
        this.source = stored.source;
        this.verifier = stored.verifier;
        this.trustedNanos = stored.trustedNanos;
        this.table = stored.table;
        this.blobs = stored.blobs;
        computed.forEach(column -> columns.put(column.name(), column));
    }

    /**
     * What is known of a camera's pictures without reading them.
     *
     * @param size null if they have several
     */
    public record KnownPictures(
            @Nullable FrameSize size, @Nullable Depth depth) {}

    private static Map<String, String> readOptions(
            SnapshotRef source, Map<String, String> stored, FileStoreTable latest) {
        Map<String, String> options = new HashMap<>(stored);
        options.keySet().removeIf(key -> key.startsWith("scan.") || key.startsWith("incremental-"));
        // The table's location and access settings come from its current options, not from the snapshot's.
        for (String key : List.of("path", "branch", "query-auth.enabled")) {
            options.compute(key, (unused, old) -> latest.options().get(key));
        }
        if (source.tag() == null) {
            options.put("scan.snapshot-id", Long.toString(source.snapshot()));
        } else {
            options.put("scan.tag-name", source.tag());
        }
        options.put("blob-as-descriptor", "true");
        options.put("global-index.enabled", "false");
        options.put("global-index.query-in-reader.enabled", "false");
        // Paimon's default leaves out rows that were written after the index was built.
        options.put("scalar-index.search-mode", "detail");
        return options;
    }

    public SnapshotRef source() {
        return source;
    }

    /** Equal for snapshots that give the same rows, so caches are keyed by it. */
    public String identity() {
        return source.identity();
    }

    public Optional<KnownPictures> knownPictures(String camera) {
        return Optional.empty();
    }

    public List<Column> columns() {
        return List.copyOf(columns.values());
    }

    public Set<String> columnNames() {
        return Collections.unmodifiableSet(columns.keySet());
    }

    public Column column(String name) {
        return Objects.requireNonNull(columns.get(name), name);
    }

    /** What a filter may name: the columns, and the row id where there is one. */
    public RowType filterable() {
        if (source.pypaimon() == null) {
            return stored();
        }
        List<DataField> fields = new ArrayList<>(stored().getFields());
        int id = table.schema().highestFieldId();
        for (TextColumn text : source.pypaimon().textColumns()) {
            fields.add(new DataField(++id, text.name(), DataTypes.STRING()));
        }
        return new RowType(fields);
    }

    private RowType stored() {
        return hasRowIds() ? SpecialFields.rowTypeWithRowId(table.rowType()) : table.rowType();
    }

    /**
     * The column that a request names. If there is none, fails with {@code INVALID_REQUEST} at the given JSON pointer.
     */
    public Column requireColumn(String name, String pointer) {
        if (!columns.containsKey(name)) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    pointer,
                    "Table '%s' has no column '%s'. Choose from %s."
                            .formatted(source.table(), Wording.brief(name), Wording.names(columns.keySet())));
        }
        return column(name);
    }

    public boolean hasRowIds() {
        return hasRowIds(table);
    }

    static boolean hasRowIds(FileStoreTable table) {
        CoreOptions options = table.coreOptions();
        return options.rowTrackingEnabled()
                && options.dataEvolutionEnabled()
                && !options.fileFormatString().equals("row");
    }

    public Set<String> maskedColumns() {
        return AccessRules.of(table).maskedColumns();
    }

    /** LeRobot's {@code fps}, {@code robot_type} and {@code features}, or a missing node. */
    public JsonNode robot() {
        return RobotInfo.of(snapshots.companions(TableName.parse(source.table()), table.options(), null));
    }

    public Blobs blobs() {
        return blobs;
    }

    /**
     * Fails with {@code SOURCE_CHANGED} if the snapshot is gone. A successful check is trusted for a second or a few.
     * While one thread checks again, the others go on for as long again without waiting.
     */
    public void verify() {
        long age = System.nanoTime() - verifiedAt;
        if (age > trustedNanos && (!verifying.getAndSet(true) || age > 2 * trustedNanos)) {
            try {
                verifier.run();
                verifiedAt = System.nanoTime();
            } finally {
                verifying.set(false);
            }
        }
    }

    /** The stored size of a row without its blobs. */
    public long averageRowBytes() {
        if (averageRowBytes < 0) {
            List<Split> splits = plan(planned -> planned.newReadBuilder().dropStats());
            long bytes = splits.stream()
                    .flatMap(split -> ScanSplits.unwrap(split).dataFiles().stream())
                    .filter(file -> !Blobs.isPayloadFile(file))
                    .mapToLong(DataFileMeta::fileSize)
                    .sum();
            averageRowBytes = bytes / Math.max(1, ScanSplits.rowCount(splits));
        }
        return averageRowBytes;
    }

    /** Fails with {@code SOURCE_CHANGED} if a data file is missing. */
    void requireFiles() {
        Map<String, Set<String>> listings = new HashMap<>();
        try {
            for (Split planned : plan(all -> all.newReadBuilder().dropStats())) {
                DataSplit split = ScanSplits.unwrap(planned);
                if (!listings.containsKey(split.bucketPath())) {
                    listings.put(
                            split.bucketPath(),
                            Stream.of(table.fileIO().listStatus(new Path(split.bucketPath())))
                                    .map(file -> file.getPath().getName())
                                    .collect(Collectors.toSet()));
                }
                for (DataFileMeta file : split.dataFiles()) {
                    if (file.externalPath().isEmpty()
                            && !listings.get(split.bucketPath()).contains(file.fileName())) {
                        throw new FileNotFoundException(file.fileName());
                    }
                }
            }
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** Starts reading the rows that a scan asks for. The caller closes the cursor. */
    public RowCursor scan(Scan scan) {
        Filter filter = scan.filter();
        List<String> names = Stream.of(
                        scan.columns().stream(),
                        filter == null ? Stream.<String>empty() : filter.columns(),
                        hasRowIds() ? Stream.of(ROW_ID) : Stream.<String>empty())
                .flatMap(Function.identity())
                .distinct()
                .toList();
        TextJoin join = new TextJoin(names, stored(), source.pypaimon());
        RowType readType = join.readType();
        // The reader is given no filter, because Paimon returns no rows for a filter on a column with a dot in its
        // name.
        TableRead read = table.newReadBuilder().withReadType(readType).newRead();
        List<Split> splits =
                scan.lastRowId() < scan.firstRowId() ? List.of() : plan(all -> planner(all, scan, readType));
        Filter.Test test = filter == null ? null : filter.bind(names::indexOf);
        return new SplitCursor(read, splits, scan, test, readType.getFieldIndex(ROW_ID), join, this::explain);
    }

    private ReadBuilder planner(FileStoreTable all, Scan scan, RowType readType) {
        ReadBuilder planner = (scan.indexed() ? all.copyWithoutTimeTravel(Map.of("global-index.enabled", "true")) : all)
                .newReadBuilder()
                .withReadType(planned(readType));
        var pruning = scan.filter() == null ? null : new Pruning(table.rowType()).of(scan.filter(), false);
        if (pruning != null) {
            planner.withFilter(pruning);
        }
        if (hasRowIds() && !scan.indexed() && scan.isRange()) {
            planner.withRowRanges(
                    List.of(new Range(scan.firstRowId(), Math.min(scan.lastRowId(), Long.MAX_VALUE - 1))));
        }
        return planner;
    }

    /**
     * Adds a column that is not a blob, if the scan has none. Paimon plans only the files that hold a wanted column,
     * and blob files may cover just some rows. With the extra column it plans every row, and a missing blob is null.
     */
    private RowType planned(RowType readType) {
        Predicate<DataField> isPlain = field -> !field.name().equals(ROW_ID) && !BlobType.isBlobFileField(field.type());
        if (readType.getFields().stream().anyMatch(isPlain)) {
            return readType;
        }
        Stream<DataField> plain =
                table.rowType().getFields().stream().filter(isPlain).limit(1);
        return new RowType(Stream.concat(readType.getFields().stream(), plain).toList());
    }

    List<Split> plan(Function<FileStoreTable, ReadBuilder> planner) {
        List<Split> splits;
        try {
            splits = planner.apply(reachable()).newScan().plan().splits();
        } catch (RuntimeException e) {
            throw explain(e);
        }
        // The plan followed a tag, which may have moved since it was last checked.
        verifier.run();
        return splits;
    }

    /** The table to plan with. If somebody removed the tag, the snapshot is reached by its id until it expires. */
    private FileStoreTable reachable() {
        if (source.tag() == null || table.tagManager().tagExists(source.tag())) {
            return table;
        }
        Map<String, String> options = new HashMap<>(table.options());
        options.remove("scan.tag-name");
        options.put("scan.snapshot-id", Long.toString(source.snapshot()));
        return table.copy(table.schema().copy(options));
    }

    FileStoreTable table() {
        return table;
    }

    private WindrowException explain(Exception failure) {
        if (failure instanceof WindrowException known) {
            return known;
        }
        try {
            verifier.run();
        } catch (WindrowException changed) {
            return changed;
        }
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof FileNotFoundException || cause instanceof NoSuchFileException) {
                return Snapshots.changed(source, "one of its files is missing (" + cause.getMessage() + ")");
            }
        }
        return WindrowException.from(failure, "reading table '" + source.table() + "'");
    }
}
