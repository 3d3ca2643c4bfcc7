package io.windrow.server.tables;

import io.windrow.engine.streams.catalog.MessageRows;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableInspector;
import io.windrow.engine.value.Types;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A table, as the API shows it. Robot data also has {@code fps}, {@code robotType} and {@code features}.
 *
 * @param rowIds whether datasets can be defined on it
 * @param holdsStreams whether it has raw recordings, which {@code align} makes rows of
 */
record Table(
        String name,
        @Nullable Long snapshot,
        long rows,
        List<TableColumn> columns,
        boolean rowIds,
        @Nullable Double fps,
        @Nullable String robotType,
        @Nullable JsonNode features,
        boolean holdsStreams) {

    /** @param shape the length of each array level, -1 where it varies */
    record TableColumn(String name, String type, List<Integer> shape, Column.Content content) {}

    static Table of(TableInspector.Description table) {
        Robot robot = Robot.of(table.robot());
        return new Table(
                table.name().toString(),
                table.snapshot(),
                table.rows(),
                table.columns().stream()
                        .map(column -> new TableColumn(
                                column.name(), Types.describe(column.type()), column.dimensions(), column.content()))
                        .toList(),
                table.rowIds(),
                robot.fps(),
                robot.robotType(),
                robot.features(),
                table.rowIds() && MessageRows.fit(table.columns()));
    }
}
