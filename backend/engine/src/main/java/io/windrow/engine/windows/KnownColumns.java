package io.windrow.engine.windows;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.curation.Curation;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/** The columns that a spec may name: its table's, and those that its curation adds. */
record KnownColumns(TableSnapshot table, NavigableMap<String, Added> added) {
    /** A column that is stored nowhere. Each row has a relabel's value, or the default. */
    record Added(Column column, Curation.AddedType type, Fill byDefault) {}

    static KnownColumns check(TableSnapshot table, @Nullable Map<String, Curation.AddedColumn> written, SpecNode at) {
        NavigableMap<String, Added> added = new TreeMap<>();
        SpecRecords.orEmpty(written).forEach((name, declared) -> {
            if (name.isBlank() || name.startsWith("_") || table.columnNames().contains(name)) {
                at.field(name)
                        .reject(
                                "is blank, starts with _, or is a column that table '%s' has. Choose another name, or just relabel the stored column."
                                        .formatted(table.source().table()));
                return;
            }
            Column column = Column.of(
                    name,
                    switch (declared.type()) {
                        case TEXT -> DataTypes.STRING();
                        case BOOLEAN -> DataTypes.BOOLEAN();
                        case INTEGER -> DataTypes.BIGINT();
                        case NUMBER -> DataTypes.DOUBLE();
                    });
            JsonNode blank = switch (declared.type()) {
                case TEXT -> JsonNodeFactory.instance.stringNode("");
                case BOOLEAN -> JsonNodeFactory.instance.booleanNode(false);
                case INTEGER, NUMBER -> JsonNodeFactory.instance.numberNode(0);
            };
            Fill byDefault = Fill.parse(blank, column);
            try {
                byDefault = Fill.parse(Objects.requireNonNullElse(declared.byDefault(), blank), column);
            } catch (IllegalArgumentException e) {
                at.field(name).field("default").expected(String.valueOf(e.getMessage()));
            }
            added.put(name, new Added(column, declared.type(), byDefault));
        });
        return new KnownColumns(table, added);
    }

    List<Column> all() {
        return Stream.concat(table.columns().stream(), added.values().stream().map(Added::column))
                .toList();
    }

    Set<String> names() {
        return all().stream().map(Column::name).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    Column column(String name) {
        return added.containsKey(name) ? added.get(name).column() : table.column(name);
    }

    /** The column that a request names. */
    Column require(String name, String pointer) {
        return added.containsKey(name) ? column(name) : table.requireColumn(name, pointer);
    }

    RowType filterable() {
        RowType.Builder type = RowType.builder();
        table.filterable().getFields().forEach(field -> type.field(field.name(), field.type()));
        added.forEach((name, each) -> type.field(name, each.column().type()));
        return type.build();
    }

    Map<String, Curation.AddedColumn> normalForm() {
        Map<String, Curation.AddedColumn> columns = new LinkedHashMap<>();
        added.forEach((name, each) -> columns.put(
                name, new Curation.AddedColumn(each.type(), each.byDefault().json())));
        return columns;
    }

    boolean isAdded(String name) {
        return added.containsKey(name);
    }
}
