package io.windrow.engine.table.catalog;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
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
import tools.jackson.databind.json.JsonMapper;

/**
 * The table options that an overwrite or an append brings, such as a frame rate. Paimon cannot change rows and options at once, so
 * the commit carries them, readers lay them over its schema, and the table adopts them afterwards.
 */
public final class OverwriteOptions {
    public static final String PROPERTY = "windrow.options";

    private OverwriteOptions() {}

    public static Map<String, String> of(TableSchema schema, Snapshot snapshot) {
        Map<String, String> options = new HashMap<>(schema.options());
        if (schema.id() == snapshot.schemaId()) {
            options.putAll(carriedBy(snapshot));
        }
        return options;
    }

    public static Map<String, String> current(FileStoreTable table) {
        return table.latestSnapshot().map(latest -> of(table.schema(), latest)).orElse(table.options());
    }

    /** Adopts those of an overwrite, unless a later one has replaced its rows. */
    public static void adopt(Tables tables, TableName name, FileStoreTable table, Snapshot overwrite) {
        long latest = Objects.requireNonNullElse(table.snapshotManager().latestSnapshotId(), 0L);
        if (LongStream.rangeClosed(overwrite.id() + 1, latest)
                .allMatch(id -> carriedBy(table.snapshot(id)).isEmpty())) {
            var unused = set(tables, name, table, carriedBy(overwrite));
        }
    }

    /** Finishes for an overwrite whose server died, since the next snapshot would not carry its options. */
    public static FileStoreTable settled(Tables tables, TableName name, FileStoreTable table) {
        return set(tables, name, table, current(table)) ? tables.load(name, SnapshotRef.MAIN_BRANCH) : table;
    }

    private static boolean set(Tables tables, TableName name, FileStoreTable table, Map<String, String> wanted) {
        List<SchemaChange> changes = wanted.entrySet().stream()
                .filter(option -> !option.getValue().equals(table.options().get(option.getKey())))
                .map(option -> SchemaChange.setOption(option.getKey(), option.getValue()))
                .toList();
        if (changes.isEmpty()) {
            return false;
        }
        try {
            tables.catalog().alterTable(Identifier.create(name.database(), name.name()), changes, false);
            return true;
        } catch (Exception e) {
            throw WindrowException.from(e, "setting the options of table '%s'".formatted(name));
        }
    }

    private static Map<String, String> carriedBy(Snapshot snapshot) {
        String json =
                snapshot.properties() == null ? null : snapshot.properties().get(PROPERTY);
        return json == null
                ? Map.of()
                : JsonMapper.shared().readerForMapOf(String.class).readValue(json);
    }
}
