package io.windrow.engine.temporal;

import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.KeyFinder;
import io.windrow.engine.temporal.tables.LinkSpec;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.value.EpochUnit;
import io.windrow.engine.value.KeyCodec;
import io.windrow.engine.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;

/** Reads the {@code tables} and {@code links} of a spec. */
final class Schema {
    /** The fields that name some rows of a table. */
    static final List<String> REFERENCE = TableSpec.REFERENCE;

    private Schema() {}

    /** @param snapshots by pointer; one that was not found is absent */
    static TableGraph read(SpecNode spec, Map<String, TableSnapshot> snapshots) {
        Map<String, TableSpec> tables = new LinkedHashMap<>();
        new TreeMap<>(spec.field("tables").members())
                .forEach((name, field) -> Reading.attempt(
                                () -> table(name, tables.size(), field, Reading.need(snapshots.get(field.pointer()))))
                        .ifPresent(table -> tables.put(name, table)));
        if (spec.field("tables").json().isEmpty()) {
            spec.field("tables").expected("at least one table, such as {\"orders\": {\"table\": \"shop.orders\"}}");
        }
        boolean hasNanos = tables.values().stream()
                .flatMap(table -> Stream.of(table.time(), table.end()))
                .filter(Objects::nonNull)
                .anyMatch(time ->
                        time.type().is(DataTypeFamily.TIMESTAMP) && DataTypeChecks.getPrecision(time.type()) > 6);
        Set<EpochUnit> units = tables.values().stream().map(TableSpec::unit).collect(Collectors.toSet());
        Ticks ticks = new Ticks(
                hasNanos || units.contains(EpochUnit.NS) ? Ticks.NANOS : Ticks.MICROS,
                units.stream().anyMatch(unit -> unit != EpochUnit.S));
        TableGraph schema = new TableGraph(
                tables,
                new LinkedHashMap<>(),
                ticks,
                spec.field("tables").json().propertyNames(),
                spec.field("links").json().propertyNames());
        new TreeMap<>(spec.field("links").members())
                .forEach((name, field) -> Reading.attempt(() -> link(name, field, schema))
                        .ifPresent(link -> schema.links().put(name, link)));
        if (!spec.field("links").isPresent()) {
            spec.field("links").expected("the foreign keys by name, or {} for none");
        }
        return schema;
    }

    private static TableSpec table(String name, int number, SpecNode field, TableSnapshot snapshot) {
        Reading.only(
                field, "table", "branch", "snapshot", "tag", "where", "primary_key", "time", "end_time", "time_unit");
        Column key = Reading.optional(
                field.field("primary_key"),
                given -> Reading.column(given, snapshot, KeyCodec::isOrderable, "numbers, text or times"));
        Column time = Reading.optional(field.field("time"), given -> Reading.timeColumn(given, snapshot));
        Column end = Reading.optional(field.field("end_time"), given -> Reading.timeColumn(given, snapshot));
        EpochUnit unit = Reading.timeUnit(field);
        Query query = Query.read(field.retaining(REFERENCE), snapshot);
        // What follows from a wrong key or time would only be noise.
        if ((key == null) == field.field("primary_key").isPresent()
                || (time == null) == field.field("time").isPresent()) {
            throw new Reading.Abandoned();
        }
        return new TableSpec(name, number, query, key, time, end, unit, new ArrayList<>(), new LinkedHashSet<>());
    }

    private static LinkSpec link(String name, SpecNode field, TableGraph schema) {
        Reading.only(field, "from", "column", "to");
        if (name.startsWith("~")) {
            throw Fault.BAD_LINK.at(field, "starts with '~', which marks a step against a link. Rename it.");
        }
        TableSpec to = Reading.attempt(() -> schema.table(field.field("to"))).orElse(null);
        TableSpec from = schema.table(field.field("from"));
        Column column = Reading.column(field.field("column"), from.snapshot());
        Column key = Reading.need(to).key();
        if (key == null) {
            throw Fault.BAD_LINK.at(field.field("to"), "names a table with no primary_key. Give it one.");
        }
        if (!KeyFinder.canJoin(column.type(), key.type())) {
            throw Fault.BAD_LINK.at(
                    field.field("column"),
                    "is of type %s, and the key '%s' of %s. Link columns of one type."
                            .formatted(Types.describe(column.type()), key.name(), Types.describe(key.type())));
        }
        return new LinkSpec(name, schema.links().size(), from, column, Reading.need(to));
    }
}
