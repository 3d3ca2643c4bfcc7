package io.windrow.engine.temporal;

import io.windrow.engine.kind.Effort;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.scalars.Ticks;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.LinkSpec;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableIndex;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Value;
import io.windrow.engine.temporal.values.Values;
import io.windrow.engine.temporal.values.ValuesReader;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;

/**
 * A checked entry of {@code neighborhoods}: how to sample a graph around an entity, hop by hop.
 *
 * @param after with {@code until}, the window in which a neighbour's time must lie, as in {@link RowSet}
 * @param tables those that the hops reach, starting with the entity's
 * @param fields the values of each table's nodes, in the order of {@code tables}
 */
record Neighborhood(
        String pointer,
        List<List<Expansion>> hops,
        long after,
        long until,
        boolean isUniform,
        long seed,
        List<TableSpec> tables,
        List<LinkSpec> links,
        List<Values> fields) {
    private static final int MOST_HOPS = 16;

    /**
     * One step of a hop. {@code source} and {@code target} are positions in {@code tables}, and {@code link} in {@code
     * links}.
     *
     * @param source with {@code target} and {@code link}, a place among the neighbourhood's own tables and links
     */
    record Expansion(LinkSpec.Step step, int fanOut, int source, int target, int link) {}

    private record Fan(LinkSpec.Step step, int out) {}

    /** Its first table is the entity's. */
    static Neighborhood read(SpecNode field, ValuesReader.Context context) {
        Reading.only(field, "hops", "window", "strategy", "seed", "fields");
        Optional<long[]> window = Reading.attempt(() -> context.rows().bounds(field.field("window")));
        window.ifPresent(bounds -> RowSetReader.refuseFuture(field.field("window"), bounds[1]));
        TableGraph schema = context.schema();
        if (!field.field("hops").json().isArray() || field.field("hops").json().size() > MOST_HOPS) {
            throw Fault.BAD_PATH.at(
                    field.field("hops"),
                    "must list up to %d hops, such as [{\"~customer\": 10}].".formatted(MOST_HOPS));
        }
        Map<String, TableSpec> tables = new LinkedHashMap<>(
                Map.of(context.rows().entity().name(), context.rows().entity()));
        Map<String, LinkSpec> links = new LinkedHashMap<>();
        Set<String> reached = Set.copyOf(tables.keySet());
        List<List<Expansion>> hops = new ArrayList<>();
        for (SpecNode hop : field.field("hops").items()) {
            List<Expansion> expansions = new ArrayList<>();
            for (Fan fan : fans(hop, schema, reached)) {
                LinkSpec.Step step = fan.step();
                tables.putIfAbsent(step.target().name(), step.target());
                links.putIfAbsent(step.link().name(), step.link());
                List<String> names = List.copyOf(tables.keySet());
                expansions.add(new Expansion(
                        step,
                        fan.out(),
                        names.indexOf(step.source().name()),
                        names.indexOf(step.target().name()),
                        List.copyOf(links.keySet()).indexOf(step.link().name())));
            }
            hops.add(expansions);
            reached =
                    expansions.stream().map(each -> each.step().target().name()).collect(Collectors.toSet());
        }
        field.field("fields").members().forEach((name, values) -> {
            if (!tables.containsKey(name)) {
                Fault.UNKNOWN_NAME.note(
                        values,
                        "is for no table that the hops reach. Choose from %s."
                                .formatted(Wording.names(tables.keySet())));
            }
        });
        List<Values> fields = tables.values().stream()
                .flatMap(table -> Reading.attempt(() -> context.read(
                                field.field("fields").field(table.name()),
                                table,
                                ValuesReader.Role.INPUT_FIELD,
                                "key",
                                "hop",
                                "time"))
                        .stream())
                .toList();
        long seed = Objects.requireNonNullElse(field.field("seed").optionalInteger(Long.MIN_VALUE, Long.MAX_VALUE), 0L);
        boolean isUniform =
                Reading.choice(field.field("strategy"), "latest", "uniform").equals("uniform");
        if (fields.size() < tables.size() || window.isEmpty()) {
            throw new Reading.Abandoned();
        }
        return new Neighborhood(
                field.pointer(),
                hops,
                window.get()[0],
                window.get()[1],
                isUniform,
                seed,
                List.copyOf(tables.values()),
                List.copyOf(links.values()),
                fields);
    }

    /** A hop is an object, or a list of pairs, in which a step can be seen to come twice. */
    private static List<Fan> fans(SpecNode hop, TableGraph schema, Set<String> reached) {
        List<Map.Entry<String, SpecNode>> given = hop.json().isArray()
                ? hop.items().stream()
                        .flatMap(item -> item.members().entrySet().stream())
                        .toList()
                : List.copyOf(hop.members().entrySet());
        Map<String, Fan> fans = new TreeMap<>();
        for (Map.Entry<String, SpecNode> each : given) {
            Reading.attempt(() -> fan(each.getKey(), each.getValue(), schema, reached))
                    .ifPresent(fan -> {
                        if (fans.put(each.getKey(), fan) != null) {
                            Fault.DUPLICATE_STEP.note(each.getValue(), "is in its hop twice. Keep one fan-out.");
                        }
                    });
        }
        if (fans.size() < given.size()) {
            throw new Reading.Abandoned();
        }
        return List.copyOf(fans.values());
    }

    private static Fan fan(String name, SpecNode field, TableGraph schema, Set<String> reached) {
        LinkSpec.Step step = schema.step(field, name);
        if (!reached.contains(step.source().name())) {
            throw Fault.BAD_PATH.at(
                    field,
                    "leaves table '%s', but this hop starts from %s. A link's name goes to the referenced row, and '~' before it to the referencing ones."
                            .formatted(
                                    step.source().name(),
                                    reached.isEmpty() ? "no table" : Wording.names(new TreeSet<>(reached))));
        }
        long out = Reading.need(field.integer(-1, Integer.MAX_VALUE));
        return new Fan(step, out < 0 ? Integer.MAX_VALUE : (int) out);
    }

    DataType type(Ticks ticks) {
        Map<String, DataType> nodes = new LinkedHashMap<>();
        for (int i = 0; i < tables.size(); i++) {
            Map<String, DataType> members =
                    new LinkedHashMap<>(Map.of("key", tables.get(i).keyType()));
            members.put("hop", DataTypes.INT());
            if (tables.get(i).time() != null) {
                members.put("time", ticks.type());
            }
            members.putAll(fields.get(i).types());
            nodes.put(tables.get(i).name(), DataTypes.ARRAY(Values.struct(members)));
        }
        Map<String, DataType> edges = new LinkedHashMap<>();
        links.forEach(link -> edges.put(
                link.name(),
                DataTypes.ARRAY(RowType.builder()
                        .field("from", DataTypes.INT())
                        .field("to", DataTypes.INT())
                        .build())));
        RowType.Builder graph = RowType.builder().field("nodes", Values.struct(nodes));
        return (edges.isEmpty() ? graph : graph.field("edges", Values.struct(edges))).build();
    }

    /** Draws one sample's graph, as a struct of {@link #type}. */
    GenericRow of(Value.Scope scope, Sampler sampler) {
        IndexedTables data = scope.data();
        sampler.draw(scope.row(), scope.time());
        GenericRow nodes = new GenericRow(tables.size());
        for (int number = 0; number < tables.size(); number++) {
            TableSpec table = tables.get(number);
            TableIndex index = data.index(table);
            Values values = fields.get(number);
            Object[] list = new Object[sampler.nodes(number)];
            for (int node = 0; node < list.length; node++) {
                int row = sampler.row(number, node);
                list[node] = index.isTimed()
                        ? values.of(
                                scope,
                                row,
                                data.key(table, row),
                                sampler.hop(number, node),
                                data.ticks().timestamp(index.time(row)))
                        : values.of(scope, row, data.key(table, row), sampler.hop(number, node));
            }
            Effort.addRows(list.length);
            nodes.setField(number, new GenericArray(list));
        }
        GenericRow edges = new GenericRow(links.size());
        for (int number = 0; number < links.size(); number++) {
            Object[] list = new Object[sampler.edges(number)];
            for (int edge = 0; edge < list.length; edge++) {
                list[edge] = GenericRow.of(sampler.from(number, edge), sampler.to(number, edge));
            }
            edges.setField(number, new GenericArray(list));
        }
        return links.isEmpty() ? GenericRow.of(nodes) : GenericRow.of(nodes, edges);
    }
}
