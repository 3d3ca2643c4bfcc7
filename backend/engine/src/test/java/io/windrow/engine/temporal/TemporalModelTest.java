package io.windrow.engine.temporal;

import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.temporal.World.Row;
import io.windrow.engine.temporal.World.Step;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TemporalModelTest extends VersionTestBase {
    private static final long TIME = 12;

    private Random random;
    private World world;
    /** The neighbourhood's window, in seconds from the anchor; null is unbounded. */
    private Integer after;

    private int until;
    private final List<Map<Step, Integer>> hops = new ArrayList<>();
    private final List<Step> path = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, 12);
    }

    private void draw(int seed) {
        random = new Random(seed * 7919L);
        world = new World(random);
        Set<Integer> reached = Set.of(0);
        for (int hop = 0; hop < 3; hop++) {
            Map<Step, Integer> fans = new LinkedHashMap<>(hop == 0 ? Map.of(new Step(1, 0, true), 2) : Map.of());
            reached.stream()
                    .sorted()
                    .flatMap(table -> world.stepsFrom(table).stream())
                    .filter(step -> random.nextInt(4) > 0)
                    .forEach(step -> fans.putIfAbsent(step, random.nextInt(-1, 4)));
            hops.add(fans);
            reached = fans.keySet().stream().map(world::target).collect(Collectors.toSet());
        }
        after = seed % 3 == 0 ? null : -random.nextInt(4, 12);
        until = seed % 2 == 0 ? 0 : -random.nextInt(3);
        path.add(new Step(1, 0, true));
        for (int more = random.nextInt(3); more > 0; more--) {
            List<Step> steps = world.stepsFrom(world.target(path.get(path.size() - 1)));
            path.add(steps.get(random.nextInt(steps.size())));
        }
    }

    private List<ObjectNode> samples(String database, String strategy) throws Exception {
        String hopList = hops.stream()
                .map(hop -> hop.entrySet().stream()
                        .map(fan -> "`%s`: %d".formatted(fan.getKey(), fan.getValue()))
                        .collect(Collectors.joining(",", "{", "}")))
                .toList()
                .toString();
        String steps = "`path`: " + path.stream().map(step -> "`" + step + "`").toList();
        String window = "[%s, `PT%dS`]".formatted(after == null ? null : "`PT" + after + "S`", until);
        Manifest version =
                pin("temporal", json("""
                {%s, `entity`: {`table`: `t0`}, `anchors`: {`times`: [12]}, `data_end`: 99, `index`: {`shards`: 3},
                 `neighborhoods`: {`main`: {`hops`: %s, `strategy`: `%s`, `window`: %5$s, `fields`: {`t1`: {`ended`: {`column`: `ended`}}}}},
                 `features`: {`routes`: {`agg`: `count`, `rows`: {%4$s}},
                              `active`: {`agg`: `count`, `rows`: {%4$s, `active`: true, `distinct`: true}},
                              `open`: {`agg`: `count`, `rows`: {%4$s, `where`: `ended IS NULL`, `distinct`: true}},
                              `recent`: {`agg`: `sum`, `column`: `amount`, `rows`: {%4$s, `window`: [`-PT7S`, `-PT1S`]}}},
                 `events`: {`last`: {`rows`: {`path`: [`~l10`], `where`: `amount > 1`}, `limit`: 2, `order`: `desc`}},
                 `labels`: {`most`: {`agg`: `max`, `column`: `amount`, `rows`: {%4$s, `window`: [`P0D`, `PT5S`]}}}}""".formatted(world.write(other, database), hopList, strategy, steps, window)));
        assertArrowHasTheSameValues(everySample(version));
        // So many graphs that they reach Arrow in several pieces.
        long[] many = LongStream.range(0, 5000)
                .map(each -> each % version.numSamples())
                .toArray();
        BatchSource repeated = engine.open(version).batch(many);
        assertArrowHasTheSameValues(BatchSource.of(
                many.length,
                (first, count) -> repeated.plan(first, count).stream()
                        .filter(column -> column.name().equals("neighborhoods"))
                        .toList()));
        return JsonRows.of(everySample(version), engine.columns());
    }

    /** Graphs reach Arrow through a writer of their own, so it is held to the values that the model checks. */
    private void assertArrowHasTheSameValues(BatchSource samples) {
        BatchSource byValue = BatchSource.of(
                samples.rows(),
                (first, count) -> samples.plan(first, count).stream()
                        .map(OutputColumn.Computed.class::cast)
                        .<OutputColumn>map(column -> new OutputColumn.Computed(column.column(), column.values()))
                        .toList());
        assertThat(bytes(samples)).isEqualTo(bytes(byValue));
    }

    private static List<String> keys(JsonNode list) {
        return list.valueStream().map(row -> row.path("key").asString()).toList();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void samplesAreThoseOfTheModel(int seed) throws Exception {
        draw(seed);
        List<ObjectNode> samples = samples("db", "latest");
        List<Row> entities = world.known(0, TIME).sorted(World::compareKeys).toList();
        assertThat(samples).isNotEmpty().hasSameSizeAs(entities);
        for (int i = 0; i < entities.size(); i++) {
            Row entity = entities.get(i);
            JsonNode sample = samples.get(i);
            List<Row> routes = world.reached(entity, path, Long.MIN_VALUE, TIME);
            long active = routes.stream()
                    .distinct()
                    .filter(row -> row.end() == null || row.end() > TIME)
                    .count();
            int recent = world.reached(entity, path, TIME - 7, TIME - 1).stream()
                    .mapToInt(row -> Objects.requireNonNullElse(row.amount(), 0))
                    .sum();
            assertThat(sample.path("features").values().toString())
                    .isEqualTo(List.of(routes.size(), active, active, recent).toString());
            assertThat(sample.at("/label/most").toString())
                    .isEqualTo(String.valueOf(world.reached(entity, path, TIME, TIME + 5).stream()
                            .map(Row::amount)
                            .filter(Objects::nonNull)
                            .max(Integer::compare)
                            .orElse(null)));
            assertThat(keys(sample.at("/events/last")))
                    .isEqualTo(world.neighbours(entity, path.get(0), TIME).stream()
                            .filter(row -> row.amount() != null && row.amount() > 1)
                            .sorted(world.rowOrder().reversed())
                            .limit(2)
                            .map(row -> row.key().toString())
                            .toList());
            assertGraph(entity, sample.at("/neighborhoods/main"));
        }
    }

    private void assertGraph(Row entity, JsonNode graph) {
        Set<World.Edge> edges = new HashSet<>();
        Map<Row, Integer> nodes =
                world.neighbourhood(entity, hops, after == null ? Long.MIN_VALUE : TIME + after, TIME + until, edges);
        IntFunction<List<Row>> listed = table -> nodes.keySet().stream()
                .filter(row -> row.table() == table)
                .sorted(Comparator.<Row, Integer>comparing(nodes::get).thenComparing(World::compareKeys))
                .toList();
        for (int table = 0; table < World.TABLES; table++) {
            assertThat(graph.path("nodes")
                            .path("t" + table)
                            .valueStream()
                            .map(node -> node.path("key").asString() + "@" + node.path("hop")))
                    .containsExactlyElementsOf(listed.apply(table).stream()
                            .map(row -> row.key() + "@" + nodes.get(row))
                            .toList());
        }
        assertThat(graph.at("/nodes/t1")
                        .valueStream()
                        .map(node -> node.path("ended").toString().replace("\"", "")))
                .containsExactlyElementsOf(listed.apply(1).stream()
                        .map(row -> String.valueOf(
                                row.end() == null || row.end() > TIME ? null : world.stored(1, row.end())))
                        .toList());
        graph.path("edges")
                .forEachEntry((link, list) -> assertThat(list.valueStream()
                                .map(edge -> 1000 * edge.path("from").asInt()
                                        + edge.path("to").asInt()))
                        .containsExactlyElementsOf(edges.stream()
                                .filter(edge -> edge.link().equals(link))
                                .map(edge ->
                                        1000 * listed.apply(edge.from().table()).indexOf(edge.from())
                                                + listed.apply(edge.to().table())
                                                        .indexOf(edge.to()))
                                .sorted()
                                .toList()));
        assertThat(graph.path("edges").valueStream().mapToInt(JsonNode::size).sum())
                .isEqualTo(edges.size());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theFutureChangesNoInput(int seed) throws Exception {
        draw(seed);
        String strategy = seed % 3 == 0 ? "latest" : "uniform";
        List<ObjectNode> before = samples("before", strategy);
        for (int table = 0; table < World.TABLES; table++) {
            world.rows
                    .get(table)
                    .replaceAll(row -> row.end() == null || row.end() > TIME
                            ? new Row(
                                    row.table(),
                                    row.key(),
                                    row.time(),
                                    random.nextBoolean() ? null : random.nextLong(TIME + 1, 30),
                                    row.amount(),
                                    row.refers())
                            : row);
            if (world.hasKey(table) && world.isTimed[table]) {
                world.rows
                        .get(table)
                        .replaceAll(row -> row.time() != null && row.time() > TIME && random.nextBoolean()
                                ? new Row(row.table(), row.key(), null, null, null, row.refers())
                                : row);
            }
            world.add(random, table, world.isTimed[table] ? 30 : 0, (int) TIME + 1);
        }
        List<ObjectNode> later = samples("after", strategy);
        assertThat(later.stream().map(sample -> sample.without("label")).toList())
                .isEqualTo(
                        before.stream().map(sample -> sample.without("label")).toList());
    }
}
