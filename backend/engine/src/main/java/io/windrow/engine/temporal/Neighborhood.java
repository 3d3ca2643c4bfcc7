package io.windrow.engine.temporal;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.scalars.Reading;
import io.windrow.engine.temporal.tables.LinkSpec;
import io.windrow.engine.temporal.tables.RowSetReader;
import io.windrow.engine.temporal.tables.TableGraph;
import io.windrow.engine.temporal.tables.TableSpec;
import io.windrow.engine.temporal.values.Values;
import io.windrow.engine.temporal.values.ValuesReader;
import io.windrow.engine.temporal.written.TemporalValue;
import io.windrow.engine.temporal.written.WrittenNeighborhood;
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

    static Neighborhood read(WrittenNeighborhood written, SpecNode field, ValuesReader.Context context) {
        Optional<long[]> window = Reading.attempt(() -> context.rows().bounds(written.window(), field.field("window")));
        window.ifPresent(bounds -> RowSetReader.refuseFuture(field.field("window"), bounds[1]));
        TableGraph schema = context.schema();
        SpecNode hopsAt = field.field("hops");
        if (!hopsAt.isPresent() || hopsAt.isMalformed() || written.hops().size() > MOST_HOPS) {
            throw Fault.BAD_PATH.instead(
                    hopsAt, "must list up to %d hops, such as [{\"~customer\": 10}].".formatted(MOST_HOPS));
        }
        Map<String, TableSpec> tables = new LinkedHashMap<>(
                Map.of(context.rows().entity().name(), context.rows().entity()));
        Map<String, LinkSpec> links = new LinkedHashMap<>();
        Set<String> reached = Set.copyOf(tables.keySet());
        List<List<Expansion>> hops = new ArrayList<>();
        for (int hop = 0; hop < written.hops().size(); hop++) {
            List<Expansion> expansions = new ArrayList<>();
            for (Fan fan : fans(written.hops().get(hop), hopsAt.item(hop), schema, reached)) {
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
        Map<String, Map<String, TemporalValue>> byTable = SpecRecords.orEmpty(written.fields());
        byTable.keySet().forEach(name -> {
            if (!tables.containsKey(name)) {
                Fault.UNKNOWN_NAME.note(
                        field.field("fields").field(name),
                        "is for no table that the hops reach. Choose from %s."
                                .formatted(Wording.names(tables.keySet())));
            }
        });
        List<Values> fields = tables.values().stream()
                .flatMap(table -> Reading.attempt(() -> context.read(
                                byTable.get(table.name()),
                                field.field("fields").field(table.name()),
                                table,
                                ValuesReader.Role.INPUT_FIELD,
                                "key",
                                "hop",
                                "time"))
                        .stream())
                .toList();

        if (fields.size() < tables.size() || window.isEmpty()) {
            throw new Reading.Abandoned();
        }
        return new Neighborhood(
                field.pointer(),
                hops,
                window.get()[0],
                window.get()[1],
                written.strategy() == WrittenNeighborhood.Strategy.UNIFORM,
                Objects.requireNonNullElse(written.seed(), 0L),
                List.copyOf(tables.values()),
                List.copyOf(links.values()),
                fields);
    }

    /** A hop's steps, sorted by name. Where the hop is a list of objects, a step can come twice, which is a fault. */
    private static List<Fan> fans(List<Map<String, Integer>> hop, SpecNode at, TableGraph schema, Set<String> reached) {
        Map<String, Fan> fans = new TreeMap<>();
        at.forEach(
                hop,
                (steps, place) -> steps.forEach((name, out) -> {
                    Fan fan = Reading.attempt(() -> fan(name, out, place.field(name), schema, reached))
                            .orElse(null);
                    if (fan != null && fans.put(name, fan) != null) {
                        Fault.DUPLICATE_STEP.note(place.field(name), "is in its hop twice. Keep one fan-out.");
                    }
                }));
        if (fans.size() < hop.stream().mapToInt(Map::size).sum()) {
            throw new Reading.Abandoned();
        }
        return List.copyOf(fans.values());
    }

    private static Fan fan(String name, int out, SpecNode field, TableGraph schema, Set<String> reached) {
        LinkSpec.Step step = schema.step(name, field);
        if (!reached.contains(step.source().name())) {
            throw Fault.BAD_PATH.at(
                    field,
                    "leaves table '%s', but this hop starts from %s. A link's name goes to the referenced row, and '~' before it to the referencing ones."
                            .formatted(
                                    step.source().name(),
                                    reached.isEmpty() ? "no table" : Wording.names(new TreeSet<>(reached))));
        }

        return new Fan(step, out < 0 ? Integer.MAX_VALUE : out);
    }
}
