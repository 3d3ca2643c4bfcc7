package io.windrow.server.imports;

import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.ImportRequest;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An import as it is asked for, and as its job stores it. */
public record NewImport(
        @Schema(
                description =
                        "A file or folder on the server, an upload's source, hf://owner/name[@revision] or table://database.name",
                example = "/data/pick_and_place")
        String source,

        @Schema(description = "database.name", example = "robots.pick")
        String table,

        @Schema(description = "Detected when absent") @Nullable
        String format,

        @Schema(description = "What to do if the table exists; the default, create, refuses it") @Nullable
        WriteMode mode,

        @Nullable Map<String, Object> options) {

    ImportRequest toRequest() {
        TableName name;
        try {
            name = TableName.parse(table);
        } catch (WindrowException e) {
            throw WindrowException.field(e.code(), "/table", e.detail());
        }
        return new ImportRequest(
                source, name, format, mode == null ? WriteMode.CREATE : mode, options == null ? Map.of() : options);
    }
}
