package io.windrow.engine.table.catalog;

import io.windrow.engine.table.CatalogFailures;
import io.windrow.engine.value.Digest;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.paimon.catalog.TableQueryAuthResult;
import org.apache.paimon.table.FileStoreTable;

/**
 * The row filters and column masks that a catalog puts on a table. Paimon's reader applies them;
 * Windrow records them, since they decide what a snapshot holds.
 *
 * @param digest empty when there are none
 */
public record AccessRules(String digest, Set<String> maskedColumns) {
    public static AccessRules of(FileStoreTable table) {
        TableQueryAuthResult rules;
        try {
            rules = table.catalogEnvironment()
                    .tableQueryAuth(table.coreOptions())
                    .auth(null);
        } catch (RuntimeException e) {
            throw CatalogFailures.explain(e, "table '" + table.fullName() + "'");
        }
        if (rules == null || !rules.hasRules()) {
            return new AccessRules("", Set.of());
        }
        Map<String, String> masks = new TreeMap<>(Objects.requireNonNullElse(rules.columnMasking(), Map.of()));
        Set<String> filters = new TreeSet<>(Objects.requireNonNullElse(rules.filter(), List.of()));
        return new AccessRules(Digest.of(filters, masks), masks.keySet());
    }
}
