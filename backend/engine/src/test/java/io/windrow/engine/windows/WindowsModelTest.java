package io.windrow.engine.windows;

import static io.windrow.engine.table.OtherEngine.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random definitions against a model that follows the rules one row at a time. */
class WindowsModelTest extends VersionTestBase {
    private static final int PAD = -7;

    private record Row(String group, long order, int value) {}

    private record Definition(
            List<Integer> offsets,
            int stride,
            String boundary,
            boolean padValue,
            int firstOrder,
            int anchorsBelow,
            int head,
            int tail,
            int limit) {
        static Definition random(Random random) {
            return new Definition(
                    random.ints(1 + random.nextInt(4), -3, 5).boxed().toList(),
                    1 + random.nextInt(3),
                    List.of("drop", "pad", "pad", "error").get(random.nextInt(4)),
                    random.nextBoolean(),
                    random.nextInt(6) - 3,
                    random.nextInt(140),
                    Math.max(0, random.nextInt(6) - 3),
                    Math.max(0, random.nextInt(6) - 3),
                    random.nextInt(8) == 0 ? random.nextInt(6) : 1000);
        }

        String fields() {
            return """
                    `query`: {`where`: `t >= %d`, `limit`: %d}, `group_key`: `g`, `order_key`: `t`, `frame_offsets`: {`v`: %s},
                    `skip_anchors`: {`head`: %d, `tail`: %d},
                    `stride`: %d, `boundary`: `%s`, `anchor_where`: `v < %d`, `pad_values`: %s""".formatted(
                            firstOrder,
                            limit,
                            offsets,
                            head,
                            tail,
                            stride,
                            boundary,
                            anchorsBelow,
                            padValue ? "{`v`: " + PAD + "}" : "{}");
        }
    }

    /** Null where the pin must fail. */
    private static List<List<Object>> model(List<Row> table, Definition definition) {
        Map<String, List<Row>> groups =
                new TreeMap<>((a, b) -> Arrays.compareUnsigned(a.getBytes(UTF_8), b.getBytes(UTF_8)));
        table.stream()
                .filter(row -> row.order() >= definition.firstOrder())
                .limit(definition.limit())
                .sorted(Comparator.comparingLong(Row::order))
                .forEach(row -> groups.computeIfAbsent(row.group(), key -> new ArrayList<>())
                        .add(row));
        List<List<Object>> samples = new ArrayList<>();
        for (List<Row> group : groups.values()) {
            if (group.get(group.size() - 1).order() - group.get(0).order() != group.size() - 1) {
                return null;
            }
            for (int at = 0; at < group.size(); at += definition.stride()) {
                List<Integer> values = new ArrayList<>();
                List<Boolean> mask = new ArrayList<>();
                for (int offset : definition.offsets()) {
                    int nearest = Math.max(0, Math.min(group.size() - 1, at + offset));
                    mask.add(nearest != at + offset);
                    values.add(
                            nearest != at + offset && definition.padValue()
                                    ? PAD
                                    : group.get(nearest).value());
                }
                Row anchor = group.get(at);
                if (anchor.value() >= definition.anchorsBelow()
                        || at < definition.head()
                        || at >= group.size() - definition.tail()) {
                    continue;
                }
                if (!mask.contains(true) || definition.boundary().equals("pad")) {
                    samples.add(List.of((long) samples.size(), anchor.group(), anchor.order(), values, mask));
                } else if (definition.boundary().equals("error")) {
                    return null;
                }
            }
        }
        return samples;
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void samplesMatchTheModel(int seed) throws Exception {
        Random random = new Random(seed);
        List<Row> table = new ArrayList<>();
        // The last two sort one way as UTF-8 and the other way as Java strings.
        for (String group : List.of("", "a", "ab", "B", "\uFF21", "\uD83E\uDD16")) {
            long first = random.nextInt(6) - 3L;
            LongStream.range(first, first + 1 + random.nextInt(12))
                    .forEach(order -> table.add(new Row(group, order, random.nextInt(100))));
        }
        if (seed > 1) {
            Collections.shuffle(table, random);
        }
        List<GenericRow> stored = table.stream()
                .map(each -> row(each.group(), each.order(), each.value()))
                .toList();
        other.create(
                TABLE,
                OtherEngine.withRowIds()
                        .column("g", DataTypes.STRING())
                        .column("t", DataTypes.BIGINT())
                        .column("v", DataTypes.INT()),
                stored.subList(0, stored.size() / 2));
        other.append(TABLE, stored.subList(stored.size() / 2, stored.size()));

        int compared = 0;
        for (int round = 0; round < 40; round++) {
            Definition definition = Definition.random(random);
            List<List<Object>> expected = model(table, definition);
            if (expected == null) {
                assertFails(() -> pin(definition.fields()), ErrorCode.INVALID_DATA, "g=");
            } else {
                assertThat(rows(pin(definition.fields())).rows().stream()
                                .map(row -> List.copyOf(row.values()))
                                .toList())
                        .as(definition.toString())
                        .isEqualTo(expected);
                compared += expected.size();
            }
        }
        assertThat(compared).isGreaterThan(100);
    }
}
