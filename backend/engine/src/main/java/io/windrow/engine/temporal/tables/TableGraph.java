package io.windrow.engine.temporal.tables;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * A spec's tables and links, numbered in the order of their names.
 *
 * @param tableNames all that the spec declares, including those that {@code tables} lacks because they have a fault
 * @param linkNames the same for {@code links}
 */
public record TableGraph(
        Map<String, TableSpec> tables,
        Map<String, LinkSpec> links,
        Ticks ticks,
        Collection<String> tableNames,
        Collection<String> linkNames) {
    /** Identifies the rows that each table gives, for use in cache keys. */
    public List<String> identities() {
        return tables.values().stream().map(table -> table.query().identity()).toList();
    }

    public TableSpec table(String name, SpecNode at) {
        return Reading.named(name, at, "table", tableNames, tables);
    }

    /**
     * Looks up a step by its link's name. A {@code ~} before the name follows the link backwards.
     *
     */
    public LinkSpec.Step step(String text, SpecNode at) {
        boolean isReverse = text.startsWith("~");
        return new LinkSpec.Step(
                Reading.named(text.substring(isReverse ? 1 : 0), at, "link", linkNames, links), isReverse);
    }
}
