package io.windrow.engine.formats;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.RowProgress;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableCopy;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.Warehouse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** The rows of the source {@code table://database.name}. Copying them gives row ids to a table that has none. */
final class TableImport implements Rows {
    static final String SCHEME = "table://";
    private static final Set<String> ROBOT_KEYS = Set.of("index", "episode_index");

    private final TableCopy source;
    private final @Nullable String robot;
    private final Progress progress;

    TableImport(Warehouse warehouse, ImportRequest request, Progress progress) {
        this.source = TableCopy.of(warehouse, name(request), request.table());
        this.robot = source.robotOption();
        this.progress = progress;
    }

    static boolean isTable(String source) {
        return source.startsWith(SCHEME);
    }

    static void validate(Warehouse warehouse, ImportRequest request) {
        if (request.format() != null) {
            throw WindrowException.field(
                    ErrorCode.INVALID_REQUEST,
                    "/format",
                    "Format '%s' does not apply to '%s'. Leave it out.".formatted(request.format(), request.source()));
        }
        Formats.checkOptions("An import from a table", List.of(), new Options(request.options()));
        TableCopy.check(warehouse, name(request));
    }

    @Override
    public List<Column> columns() {
        return source.columns();
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        RowProgress copied = new RowProgress(progress, source.estimatedRows());
        source.forEach(row -> {
            action.accept(row);
            copied.addRow();
        });
    }

    @Override
    public Map<String, String> tableOptions() {
        return robot == null ? Map.of() : Map.of(Warehouse.ROBOT_OPTION, robot);
    }

    @Override
    public List<String> indexedColumns() {
        return robot == null
                ? List.of()
                : columns().stream()
                        .map(Column::name)
                        .filter(ROBOT_KEYS::contains)
                        .toList();
    }

    private static TableName name(ImportRequest request) {
        return TableName.parse(request.source().substring(SCHEME.length()));
    }
}
