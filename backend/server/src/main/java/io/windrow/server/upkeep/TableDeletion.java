package io.windrow.server.upkeep;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.TableName;
import io.windrow.engine.table.TableUpkeep;
import io.windrow.server.datasets.Datasets;
import io.windrow.server.jobs.Jobs;
import io.windrow.server.versions.HeldTables;
import io.windrow.server.versions.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deletes a table, unless something needs it. */
@Component
class TableDeletion {
    private static final int MOST_NAMED = 5;

    private final TableUpkeep tables;
    private final Datasets datasets;
    private final HeldTables held;
    private final Jobs jobs;

    TableDeletion(TableUpkeep tables, Datasets datasets, HeldTables held, Jobs jobs) {
        this.tables = tables;
        this.datasets = datasets;
        this.held = held;
        this.jobs = jobs;
    }

    void delete(TableName table) {
        List<String> tags = tables.tags(table);
        List<String> users = Stream.of(
                        few(datasets.reading(table).stream().map(dataset -> "dataset '%s'".formatted(dataset.name()))),
                        few(held.versionsReading(table, MOST_NAMED + 1).stream().map(Version::label)),
                        few(jobs.openUsing(table.toString()).stream()
                                .map(job -> "the job '%s'".formatted(job.title()))),
                        few(tags.stream()
                                .filter(held::isOfAnotherInstallation)
                                .map("another installation's version with tag '%s'"::formatted)))
                .flatMap(List::stream)
                .toList();
        if (!users.isEmpty()) {
            throw new WindrowException(
                    ErrorCode.IN_USE,
                    "Cannot delete table '%s', which is needed by %s. Delete or cancel %s first."
                            .formatted(table, String.join(", ", users), users.size() == 1 ? "that" : "those"));
        }
        held.requireNoBackup("delete table '%s'".formatted(table));
        tables.drop(table);
    }

    private static List<String> few(Stream<String> names) {
        List<String> first = new ArrayList<>(names.limit(MOST_NAMED + 1).toList());
        if (first.size() > MOST_NAMED) {
            first.set(MOST_NAMED, "more like it");
        }
        return first;
    }
}
