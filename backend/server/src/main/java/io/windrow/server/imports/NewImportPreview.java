package io.windrow.server.imports;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of an import that decide how its source is read. */
record NewImportPreview(
        String source, @Nullable String format, @Nullable Map<String, Object> options) {}
