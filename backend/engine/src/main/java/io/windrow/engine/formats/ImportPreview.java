package io.windrow.engine.formats;

import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Notes;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The columns and first rows that an import would make. A format that has no preview gives only its name.
 *
 * @param detected the options that the format worked out by itself, spelt as a request would give them
 * @param warningCodes the code of each warning
 * @param separateTables if the source's files look unrelated, its files and folders that could each be a table
 */
public record ImportPreview(
        String format,
        List<PreviewColumn> columns,
        List<JsonNode> rows,
        Map<String, String> detected,
        List<String> warnings,
        List<String> warningCodes,
        List<String> separateTables) {
    public record PreviewColumn(String name, String type) {}

    static ImportPreview of(Format format, List<PreviewColumn> columns, List<JsonNode> rows, Notes notes) {
        return new ImportPreview(
                format.name(),
                columns,
                rows,
                notes.detected(),
                notes.warnings(),
                notes.warningCodes(),
                notes.separateTables());
    }
}
