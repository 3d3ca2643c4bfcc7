package io.windrow.engine.table.catalog;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.storage.DurableFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.apache.paimon.Snapshot;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.FileStoreTable;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * Changes table options, such as a frame rate, together with the rows of an overwrite or an append. Paimon cannot
 * commit both at once. So the options are stored as a property of the snapshot, readers apply them on top of the
 * schema, and they are written into the schema afterwards.
 */
public final class OverwriteOptions {
    public static final String PROPERTY = "windrow.options";

    private OverwriteOptions() {}

    public static Map<String, String> of(TableSchema schema, Snapshot snapshot) {
        Map<String, String> options = new HashMap<>(schema.options());
        if (schema.id() == snapshot.schemaId()) {
            options.putAll(carriedBy(snapshot));
            options.values().removeIf(Objects::isNull);
        }
        return options;
    }

    public static Map<String, String> current(FileStoreTable table) {
        return table.latestSnapshot().map(latest -> of(table.schema(), latest)).orElse(table.options());
    }

    /** Writes a snapshot's options into the schema, unless a later snapshot carries options of its own. */
    public static void adopt(Tables tables, TableName name, FileStoreTable table, Snapshot overwrite) {
        long latest = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
        if (LongStream.rangeClosed(overwrite.id() + 1, latest)
                .allMatch(id -> carriedBy(table.snapshot(id)).isEmpty())) {
            var unused = set(tables, name, table, carriedBy(overwrite));
        }
    }

    /**
     * Writes the latest snapshot's options into the schema, if its writer died before doing so. The next snapshot would
     * not carry them.
     */
    public static FileStoreTable settled(Tables tables, TableName name, FileStoreTable table) {
        Map<String, @Nullable String> carried = table.latestSnapshot()
                .filter(latest -> latest.schemaId() == table.schema().id())
                .map(OverwriteOptions::carriedBy)
                .orElse(Map.of());
        return set(tables, name, table, carried) ? tables.load(name, SnapshotRef.MAIN_BRANCH) : table;
    }

    private static boolean set(
            Tables tables, TableName name, FileStoreTable table, Map<String, @Nullable String> wanted) {
        List<SchemaChange> changes = wanted.entrySet().stream()
                .filter(option ->
                        !Objects.equals(option.getValue(), table.options().get(option.getKey())))
                .map(option -> option.getValue() == null
                        ? SchemaChange.removeOption(option.getKey())
                        : SchemaChange.setOption(option.getKey(), option.getValue()))
                .toList();
        if (changes.isEmpty()) {
            return false;
        }
        try {
            tables.catalog().alterTable(Identifier.create(name.database(), name.name()), changes, false);
            DurableFiles.forceSchema(DurableFiles.of(table));
            return true;
        } catch (Exception e) {
            throw WindrowException.from(e, "setting the options of table '%s'".formatted(name));
        }
    }

    /** A null value removes the option, as after the undoing of an overwrite that added it. */
    private static Map<String, @Nullable String> carriedBy(Snapshot snapshot) {
        String json =
                snapshot.properties() == null ? null : snapshot.properties().get(PROPERTY);
        return json == null
                ? Map.of()
                : JsonMapper.shared().readerForMapOf(String.class).readValue(json);
    }
}
