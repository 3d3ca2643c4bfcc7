package io.windrow.engine.formats;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The start of what an import would make. A LeRobot dataset gives only its format.
 *
 * @param detected the options that were found out, as they would be given
 */
public record ImportPreview(
        String format,
        List<PreviewColumn> columns,
        List<JsonNode> rows,
        Map<String, String> detected,
        List<String> warnings) {
    public record PreviewColumn(String name, String type) {}
}
