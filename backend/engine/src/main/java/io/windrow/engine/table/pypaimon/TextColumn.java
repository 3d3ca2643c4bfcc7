package io.windrow.engine.table.pypaimon;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.value.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.paimon.types.RowType;
import tools.jackson.databind.JsonNode;

/**
 * A text column such as {@code task}, for which pypaimon stores only a number in the table of frames.
 *
 * @param keys the columns of the frames that select a text: the dataset, if the table has several, and the number
 * @param texts the texts, keyed by the values of those columns joined with a slash
 */
public record TextColumn(String name, List<String> keys, Map<String, String> texts) {
    /** Pairs of columns that join frames to their dataset. The names differ between pypaimon's releases. */
    private static final List<List<String>> DATASET_KEYS =
            List.of(List.of("dataset_index", "index"), List.of("dataset_id", "id"));

    static Optional<TextColumn> find(String name, RowType frames, Companions companions) {
        String number = name + "_index";
        if (frames.containsField(name)
                || !frames.containsField(number)
                || !Types.isInteger(frames.getField(number).type())) {
            return Optional.empty();
        }
        return DATASET_KEYS.stream()
                .filter(key -> frames.containsField(key.get(0)))
                .findFirst()
                .flatMap(key -> companions.find(Companions.DATASETS).map(table -> perDataset(name, key, table)))
                .or(() -> companions.find(name + "s").map(table -> shared(name, table)))
                .filter(column -> !column.texts.isEmpty());
    }

    /** Each dataset of a merged table keeps its own numbers. */
    private static TextColumn perDataset(String name, List<String> key, TableSnapshot datasets) {
        TextColumn column = new TextColumn(name, List.of(key.get(0), name + "_index"), new TreeMap<>());
        for (JsonNode dataset : Companions.rows(datasets, List.of(key.get(1), name + "s"))) {
            String prefix = dataset.path(key.get(1)).asString("") + "/";
            dataset.path(name + "s").forEach(entry -> column.add(prefix, entry, name, datasets));
        }
        return column;
    }

    private static TextColumn shared(String name, TableSnapshot table) {
        // LeRobot keeps the texts as a pandas index, which is stored as __index_level_0__ if it has no name.
        String text = table.columnNames().contains(name) ? name : "__index_level_0__";
        TextColumn column = new TextColumn(name, List.of(name + "_index"), new TreeMap<>());
        Companions.rows(table, List.of(name + "_index", text)).forEach(row -> column.add("", row, text, table));
        return column;
    }

    private void add(String prefix, JsonNode entry, String field, TableSnapshot table) {
        if (!entry.path(field).isString()) {
            return;
        }
        String key = prefix + entry.path(name + "_index").asString("");
        String earlier = texts.put(key, entry.path(field).asString());
        if (earlier != null && !earlier.equals(texts.get(key))) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "Table '%s' gives %s %s two texts. Remove one."
                            .formatted(table.source().table(), name, key));
        }
    }
}
