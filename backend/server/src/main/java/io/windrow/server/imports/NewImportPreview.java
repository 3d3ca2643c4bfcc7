package io.windrow.server.imports;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an import that decide how its source is read. */
record NewImportPreview(
        String source,
        @Nullable String format,
        @Nullable Map<String, Object> options,

        @Schema(description = "A table to append to or overwrite, whose types the rows then take") @Nullable
        String table) {}
