package io.windrow.engine.formats;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The columns and first rows that an import would make. A format that has no preview gives only its name.
 *
 * @param detected the options that the format worked out by itself, spelt as a request would give them
 */
public record ImportPreview(
        String format,
        List<PreviewColumn> columns,
        List<JsonNode> rows,
        Map<String, String> detected,
        List<String> warnings) {
    public record PreviewColumn(String name, String type) {}
}
