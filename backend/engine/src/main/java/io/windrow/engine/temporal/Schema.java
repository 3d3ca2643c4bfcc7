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
import io.windrow.engine.temporal.written.TemporalTable;
import io.windrow.engine.temporal.written.WrittenSpec;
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
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypeChecks;
import org.apache.paimon.types.DataTypeFamily;

/** Checks the {@code tables} and {@code links} of a spec. */
final class Schema {
    /** The fields that name some rows of a table. The sampling benchmark resolves tables with them. */
    static final List<String> REFERENCE = List.of("table", "branch", "snapshot", "tag", "where");

    private Schema() {}

    /** Leaves out the tables and links that have a fault. {@code snapshots} is by pointer, and lacks those not found. */
    static TableGraph read(WrittenSpec written, SpecNode spec, Map<String, TableSnapshot> snapshots) {
        Map<String, TableSpec> tables = new LinkedHashMap<>();
        new TreeMap<>(written.tables()).forEach((name, table) -> {
            SpecNode at = spec.field("tables").field(name);
            Reading.attempt(() -> table(name, tables.size(), table, at, Reading.need(snapshots.get(at.pointer()))))
                    .ifPresent(checked -> tables.put(name, checked));
        });
        if (written.tables().isEmpty()) {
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
                written.tables().keySet(),
                written.links().keySet());
        new TreeMap<>(written.links())
                .forEach((name, given) -> Reading.attempt(
                                () -> link(name, given, spec.field("links").field(name), schema))
                        .ifPresent(link -> schema.links().put(name, link)));
        if (!spec.field("links").isPresent()) {
            spec.field("links").expected("the foreign keys by name, or {} for none");
        }
        return schema;
    }

    private static TableSpec table(
            String name, int number, TemporalTable written, SpecNode at, TableSnapshot snapshot) {
        Column key = Reading.optional(
                written.primaryKey(),
                at.field("primary_key"),
                (column, place) ->
                        Reading.column(column, place, snapshot, KeyCodec::isOrderable, "numbers, text or times"));
        BiFunction<String, SpecNode, Column> timeColumn =
                (column, place) -> Reading.timeColumn(column, place, snapshot);
        Column time = Reading.optional(written.time(), at.field("time"), timeColumn);
        Column end = Reading.optional(written.endTime(), at.field("end_time"), timeColumn);
        EpochUnit unit = Reading.timeUnit(written.timeUnit(), at.field("time_unit"));
        Query query = Query.check(written.query(), at, snapshot);
        // With a wrong key or time, each use of the table would add a misleading fault.
        if ((key == null && written.primaryKey() != null) || (time == null && written.time() != null)) {
            throw new Reading.Abandoned();
        }
        return new TableSpec(name, number, query, key, time, end, unit, new ArrayList<>(), new LinkedHashSet<>());
    }

    private static LinkSpec link(String name, WrittenSpec.TemporalLink written, SpecNode field, TableGraph schema) {
        if (name.startsWith("~")) {
            throw Fault.BAD_LINK.at(field, "starts with '~', which marks a step against a link. Rename it.");
        }
        TableSpec to = Reading.attempt(() -> schema.table(written.to(), field.field("to")))
                .orElse(null);
        TableSpec from = schema.table(written.from(), field.field("from"));
        Column column = Reading.column(written.column(), field.field("column"), from.snapshot());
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
