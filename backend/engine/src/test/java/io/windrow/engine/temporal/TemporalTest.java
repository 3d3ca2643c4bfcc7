package io.windrow.engine.temporal;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.windrow.engine.batch.ArrowRows;
import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.JsonRows;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.version.Manifest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class TemporalTest extends ShopTestBase {
    private static final String FITTED = """
            `fit`: {`cutoff`: `1970-01-04`, `columns`: {`orders`: [`price`, `note`]}, `tokenizer`: {`columns`: {`orders`: [`note`]}, `vocab_size`: 14}},
            `anchors`: {`times`: [`1970-01-08`]},
            `events`: {`orders`: {%s, `fields`: {`z`: {`column`: `price`, `encode`: `standard`, `type`: `DECIMAL(4, 2)`},
                `kind`: {`column`: `note`, `encode`: `category`}, `text`: {`column`: `note`, `encode`: `tokens`}}}},
            `timeline`: {`events`: [`orders`], `max_events`: 2, `pack`: true}""".formatted(ORDERS);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {`agg`: `sum`, `column`: `price`, ROWS}                               | 0.30
            {`agg`: `mean`, `column`: `price`, ROWS, `compare`: [`>=`, 0.15]}     | true
            {`agg`: `count_distinct`, `column`: `note`, ROWS}                     | 2
            {`agg`: `min`, `column`: `note`, ROWS}                                | red cap
            {`agg`: `sum`, `column`: `price`, `rows`: {`path`: [`~buyer`], `time`: `day`, `window`: [`-P4D`, `P0D`]}} | 0.20
            {`op`: `multiply`, `args`: [`spent`, `spent`, `two`]}                 | 0.1800
            {`op`: `subtract`, `args`: [`zero`, `two`], `type`: `int8`}           | -2
            {`op`: `divide`, `args`: [`two`, `zero`]}                             | null
            {`op`: `log1p`, `args`: [`minus`]}                                    | null
            {`op`: `abs`, `args`: [`minus`]}                                      | 1.0
            {`op`: `sign`, `args`: [`spent`]}                                     | 1
            {`op`: `weekday`, `args`: [`zero`]}                                   | 3
            {`op`: `map`, `args`: [`two`], `cases`: [{`in`: [1], `to`: 5}], `unknown`: `null`} | null
            {`const`: `2024-01-01T00:00:00.001`, `type`: `timestamp[s]`}          | 2024-01-01T00:00:01
            {`const`: -1, `type`: `DATE`}                                         | 1970-01-01
            {`column`: `id`, `list`: true, `type`: `DOUBLE`}                      | [1.0]
            """)
    void valueIsTheSameServedOrMaterialized(String value, String expected) {
        String features =
                "`features`: {`x`: %s, `spent`: {`agg`: `sum`, `column`: `price`, ROWS}, `two`: {`const`: 2}, `zero`: {`const`: 0}, `minus`: {`const`: -1.0}}"
                        .formatted(value)
                        .replace("ROWS", ORDERS);
        Manifest served = temporal(features);
        assertThat(values(served, "/features/x").get(0)).isEqualTo(expected);
        Manifest stored = temporal(features + ", `materialize`: true");
        assertThat(stored.fingerprint()).isEqualTo(served.fingerprint());
        assertThat(bytes(everySample(stored))).isEqualTo(bytes(everySample(served)));
    }

    @Test
    void versionCountsWhatTheDataCouldNotGive() {
        assertThat(temporal("").report()).hasToString(json("""
                {`tables`: {`customers`: {`rows`: 3, `null_keys`: 1, `null_times`: 0}, `orders`: {`rows`: 6, `null_keys`: 0, `null_times`: 1}},
                 `links`: {`buyer`: {`null_keys`: 1, `dangling_keys`: 1}}}""").toString());
    }

    @Test
    void normalFormSortsTablesAndLinksAndKeepsTheRestAsWritten() {
        String features = "`features`:{`n`:{`rows`:{`time`:null,`path`:[`~buyer`]},`agg`:`count`}}";

        assertThat(temporal(features + """
                , `index`: {`shards`: 2}, `links`: {`buyer`: {`to`: `customers`, `column`: `customer`, `from`: `orders`}},
                `tables`: {`orders`: {`time_unit`: `s`, `time`: `day`, `table`: `shop.orders`, `primary_key`: `id`, `snapshot`: 1},
                  `customers`: {`primary_key`: `id`, `table`: `shop.customers`}}""").spec()).hasToString(shop(features).toString());
    }

    @Test
    void anchorRowsGoBySplitTimeEntityAndCarriedColumns() throws Exception {
        other.create(
                "shop.asks",
                OtherEngine.withRowIds()
                        .column("who", DataTypes.BIGINT())
                        .column("at", DataTypes.DATE())
                        .column("part", DataTypes.STRING())
                        .column("n", DataTypes.INT()),
                List.of(
                        row(1L, 2, "val", 1),
                        row(2L, 5, "train", 2),
                        row(1L, 5, "train", 4),
                        row(1L, 5, "train", 3),
                        row(2L, 3, "train", 5)));
        String anchors =
                "`anchors`: {`table`: `shop.asks`, `entity`: `who`, `time`: `at`, `split`: `part`, `carry`: [`n`]}, `index`: {`shards`: 2}";
        Manifest version = temporal(anchors);
        assertThat(values(version, "/carry/n")).containsExactly("5", "3", "4", "2", "1");
        assertThat(values(version, "/split")).containsExactly("train", "train", "train", "train", "val");
        assertThat(temporal(anchors + ", `split`: `val`").splits()).isEqualTo(Map.of("val", 1L));
    }

    @Test
    void fitSeesOnlyRowsUpToItsCutoffAndSurvivesTheCache() {
        Manifest version = temporal(FITTED);
        JsonNode fit = engine.open(version).pointInTime().fit();
        assertThat(fit.at("/statistics/orders/price/mean").asDouble()).isCloseTo(1.1, within(1e-12));
        assertThat(fit.at("/tokenizer/model/merges")).hasToString("[\"e d\",\"r ed\",\"a t\",\"h at\"]");
        List<String> tokens = List.copyOf(fit.at("/tokenizer/model/vocab").propertyNames());
        List<Integer> packed = Stream.of("red", "c", "a", "p", "[UNK]", "[UNK]", "p")
                .map(tokens::indexOf)
                .toList();
        restartCold();
        assertThat(values(version, "/tokens").get(0))
                .isEqualTo(packed.toString().replace(" ", ""));
        assertThat(values(version, "/events/orders").get(0))
                .contains("z:-0.74,kind:2", "z:-0.67,kind:1", "z:5.88,kind:0");
        assertThat(engine.open(version).lengths().orElseThrow().applyAsInt(0)).isEqualTo(7);
        BatchSource read = everySample(version);
        BatchSource unread = everySample(version);
        bytes(read);
        assertThat(read.effort().timings().orElseThrow()).matches(".*events;dur=.*rows;desc=[1-9]\\d*");
        assertThat(unread.effort().timings()).isEmpty();
        assertThat(engine.open(version).pointInTime().sizes(new long[] {0}, Effort.IGNORED))
                .hasToString("[{\"events\":{\"orders\":3},\"timeline\":2,\"tokens\":7}]");
    }

    @Test
    void sampledFitSeesOnlyNodes() {
        Manifest version = temporal(
                "`neighborhoods`: {`n`: {`hops`: [{`~buyer`: 1}]}}, `fit`: {`scope`: `sampled`, `columns`: {`orders`: [`price`]}}");
        assertThat(engine.open(version)
                        .pointInTime()
                        .fit()
                        .at("/statistics/orders/price/values")
                        .findValuesAsString("value"))
                .containsExactly("0.20", "3.00");
    }

    @Test
    void queryGivesWhatASampleWouldHave() {
        Manifest version = temporal("`features`: {`n`: {`agg`: `count`, %s}}".formatted(ORDERS));
        Function<String, BatchSource> query = anchors -> engine.open(version)
                .pointInTime()
                .query(json(anchors).valueStream().toList(), false);
        ArrowRows rows = ArrowRows.read(bytes(query.apply(
                "[{`entity`: 1, `time`: `1970-01-08`, `carry`: {`tag`: `a`}}, {`entity`: 3, `time`: 999999}]")));
        assertThat(rows.text("features") + rows.text("carry")).isEqualTo("[{n=3}, {n=0}][{tag=a}, {}]");
        assertFails(
                () -> bytes(query.apply("[{`entity`: 3, `time`: `1970-01-09`}]")),
                ErrorCode.INVALID_DATA,
                "anchors[0]",
                "not yet known or available");
        assertFails(
                () -> bytes(query.apply("[{`entity`: `x`, `time`: `soon`}]")),
                ErrorCode.INVALID_REQUEST,
                "anchors[0].entity",
                "anchors[0].time");
    }

    @Test
    void uniformDrawsAreEvenAndNeverChange() throws Exception {
        other.append(
                "shop.orders",
                LongStream.range(10, 18)
                        .mapToObj(id -> row(id, 2L, 1, null, null))
                        .toList());
        Manifest version = temporal("""
                `anchors`: {`schedule`: [{`start`: `1970-02-01`, `end`: `1970-02-01T00:14:59`, `every`: `PT1S`}]},
                `tables`: {`customers`: {`table`: `shop.customers`, `primary_key`: `id`, `where`: `id = 2`}, `orders`: {`table`: `shop.orders`, `primary_key`: `id`, `time`: `day`}},
                `neighborhoods`: {`n`: {`hops`: [{`~buyer`: 3}], `strategy`: `uniform`, `seed`: 5}}""");
        List<List<String>> draws = JsonRows.of(everySample(version), engine.columns()).stream()
                .map(sample -> sample.at("/neighborhoods/n/nodes/orders").findValuesAsString("key"))
                .toList();
        assertThat(draws).hasSize(900).allMatch(draw -> Set.copyOf(draw).size() == 3);
        assertThat(draws.stream()
                        .flatMap(List::stream)
                        .collect(Collectors.groupingBy(key -> key, Collectors.counting()))
                        .values())
                .hasSize(9)
                .allMatch(count -> count > 250 && count < 350);
        assertThat(draws.subList(0, 3)).hasToString("[[10, 14, 17], [10, 13, 14], [3, 10, 12]]");
    }

    @Test
    void buildThatIsStoppedAnywhereLeavesNothingWrong() {
        byte[] expected = bytes(everySample(temporal(FITTED)));
        restartCold();
        boolean isBuilt = false;
        int stops = 0;
        // Each try gets a little further than the files that the last one left.
        for (; !isBuilt; stops++) {
            AtomicInteger left = new AtomicInteger(stops);
            try {
                isBuilt = engine.draft("temporal", shop(FITTED))
                                .index(new Progress() {
                                    @Override
                                    public void report(long done, long total, String unit) {}

                                    @Override
                                    public void warn(String code, String detail) {}

                                    @Override
                                    public void checkCancelled() {
                                        if (left.getAndDecrement() <= 0) {
                                            throw new WindrowException(ErrorCode.CANCELLED, "Stopped.");
                                        }
                                    }
                                })
                                .numSamples()
                        > 0;
            } catch (WindrowException e) {
                assertThat(e.code()).isEqualTo(ErrorCode.CANCELLED);
            }
        }
        assertThat(stops).isGreaterThan(5);
        assertThat(bytes(everySample(temporal(FITTED)))).isEqualTo(expected);
    }
}
