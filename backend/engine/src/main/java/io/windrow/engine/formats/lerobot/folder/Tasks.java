package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Keys;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A dataset's task texts, by {@code task_index}. */
public final class Tasks {
    private final Map<Long, String> texts = new HashMap<>();
    private final Map<String, Long> numbers = new HashMap<>();

    /** A row's task. Either part may be unknown. */
    public record Task(@Nullable Long number, @Nullable String text) {}

    private Tasks() {}

    static Tasks read(Source source, DatasetInfo info) throws IOException {
        Tasks tasks = new Tasks();
        String usual = info.sharesFiles() ? "meta/tasks.parquet" : "meta/tasks.jsonl";
        for (String path : List.of(usual, "meta/tasks.jsonl")) {
            if (source.exists(path)) {
                MetadataFile.forEach(source, path, tasks::add);
                break;
            }
        }
        return tasks;
    }

    private void add(MetadataFile.Entry entry) {
        long number = entry.requiredCount(Keys.TASK_INDEX);
        // pandas gives a nameless index the second name.
        JsonNode text = entry.json().path(entry.json().has(Keys.TASK) ? Keys.TASK : "__index_level_0__");
        if (!text.isString()) {
            throw entry.invalid(Keys.TASK, "the text of task " + number);
        }
        String earlier = texts.put(number, text.asString());
        if (earlier != null && !earlier.equals(text.asString())) {
            throw Source.invalid("'%s' gives task %d two texts. Remove one.".formatted(entry.path(), number));
        }
        numbers.putIfAbsent(text.asString(), number);
    }

    @Nullable
    public String text(long number) {
        return texts.get(number);
    }

    int count() {
        return texts.size();
    }

    /** The task of the file's current row: by its number, else by its own text, else its episode's only one. */
    public Task of(DataFile row, Episode episode) {
        Long number = row.integer(Keys.TASK_INDEX);
        String text = number == null ? null : texts.get(number);
        if (text == null) {
            Object own = row.key(Keys.TASK);
            text = own == null ? episode.onlyTask() : own.toString();
        }
        return new Task(number == null ? numbers.get(text) : number, text);
    }
}
