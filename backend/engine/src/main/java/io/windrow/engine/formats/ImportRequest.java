package io.windrow.engine.formats;

import io.windrow.engine.table.TableName;
import io.windrow.engine.table.WriteMode;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What to import, and where to.
 *
 * @param source a path on the server, {@code hf://owner/name[@revision]} or {@code table://database.name}
 * @param format detected when null
 * @param options the format's own, as parsed JSON; a null value counts as absent
 */
public record ImportRequest(
        String source, TableName table, @Nullable String format, WriteMode mode, Map<String, Object> options) {
    public ImportRequest {
        Map<String, Object> present = new LinkedHashMap<>(options);
        present.values().removeIf(value -> value == null);
        options = Collections.unmodifiableMap(present);
    }
}
