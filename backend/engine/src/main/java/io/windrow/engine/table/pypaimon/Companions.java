package io.windrow.engine.table.pypaimon;

import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.SnapshotChoice;
import io.windrow.engine.table.SnapshotRef;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.table.catalog.Tables;
import io.windrow.engine.value.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The tables in which pypaimon keeps a LeRobot dataset's metadata, beside the table of its frames.
 *
 * @param resolver opens a companion, without looking for companions of its own
 * @param options those of the frames' table
 * @param tag pypaimon tags all these tables with one name, so a companion that has this tag is read at it
 */
public record Companions(
        Tables tables,
        Function<SnapshotChoice, TableSnapshot> resolver,
        TableName frames,
        Map<String, String> options,
        @Nullable String tag) {
    static final String DATASETS = "datasets";

    /** The companion of a kind such as {@code tasks}, if it exists and has been written to. */
    Optional<TableSnapshot> find(String kind) {
        // The option names the companion, and stays correct when the table of frames is renamed.
        String named = options.get("pypaimon.lerobot.%s-table".formatted(kind));
        String[] parts = named == null ? usualName(kind) : named.split("\\.", 2);
        if (parts.length != 2 || !TableName.isValid(parts[0], parts[1])) {
            return Optional.empty();
        }
        TableName name = new TableName(parts[0], parts[1]);
        return tables.find(name, SnapshotRef.MAIN_BRANCH)
                .filter(table -> table.latestSnapshot().isPresent())
                .map(table -> resolver.apply(choice(name, table)));
    }

    private String[] usualName(String kind) {
        if (!kind.equals(DATASETS)) {
            return new String[] {frames.database(), frames.name() + "__" + kind};
        }
        return frames.name().endsWith("_frames")
                ? new String[] {frames.database(), frames.name().replaceFirst("frames$", DATASETS)}
                : new String[0];
    }

    private SnapshotChoice choice(TableName name, FileStoreTable table) {
        boolean tagged = tag != null && Tables.tag(table, tag).isPresent();
        return new SnapshotChoice(name, SnapshotRef.MAIN_BRANCH, null, tagged ? tag : null);
    }

    /** All rows of a companion as JSON, or an empty list if it lacks one of the columns. */
    static List<JsonNode> rows(TableSnapshot table, List<String> columns) {
        List<JsonNode> rows = new ArrayList<>();
        if (table.columnNames().containsAll(columns)) {
            RowType type = table.filterable().project(columns);
            try (RowCursor cursor = table.scan(Scan.of(columns))) {
                while (cursor.next()) {
                    rows.add(ValueWriter.struct(cursor.row(), type));
                }
            }
        }
        return rows;
    }
}
