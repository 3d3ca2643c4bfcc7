package io.windrow.engine.sequences;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.batch.RowStream;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SequencesTest extends VersionTestBase {
    private final List<List<Integer>> tokens = new ArrayList<>();

    @BeforeEach
    void createDocuments() throws Exception {
        Random random = new Random(2);
        List<GenericRow> rows = new ArrayList<>();
        for (int id = 0; id < 300; id++) {
            tokens.add(
                    id % 50 == 7
                            ? null
                            : random.ints(random.nextInt(12), 0, 100).boxed().toList());
            rows.add(row(id, tokens.get(id)));
        }
        other.create(
                TABLE,
                OtherEngine.withRowIds()
                        .column("id", DataTypes.INT())
                        .column("tokens", DataTypes.ARRAY(DataTypes.INT())),
                rows.subList(0, 100));
        other.append(TABLE, rows.subList(100, 300));
    }

    private Manifest sequences(String fields) {
        return pin("sequences", spec(fields));
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 300", "4, 10, 170", "20, 30, 0"})
    void stepsApplyInOrderWhetherReadByIndexOrStraightThrough(int longest, int least, int limit) {
        List<List<Integer>> expected = new ArrayList<>();
        List<Integer> kept = IntStream.range(0, 300)
                .filter(id -> id % 3 != 0)
                .limit(limit)
                .boxed()
                .toList();
        long dropped = 0;
        for (int id : kept) {
            List<Integer> list = tokens.get(id);
            if (list == null || list.stream().anyMatch(token -> token < least)) {
                dropped++;
                continue;
            }
            for (int from = 0; from < list.size(); from += longest) {
                expected.add(Stream.concat(
                                Stream.of(-1, id), list.stream().skip(from).limit(longest))
                        .toList());
            }
        }
        String ids =
                IntStream.range(0, 100).mapToObj(i -> String.valueOf(3 * i)).collect(Collectors.joining(","));
        Manifest version = sequences("""
                `query`: {`where`: `id NOT IN (%s)`}, `limits`: {`rows`: %d}, `columns`: [`id`],
                `filters`: [{`type`: `element_range`, `column`: `tokens`, `min`: %d}],
                `chunk`: {`columns`: [`tokens`], `max_length`: %d},
                `concat`: {`x`: [{`value`: [-1]}, {`column`: `id`}, {`column`: `tokens`}]},
                `rename`: {`x`: `y`}, `length_columns`: [`y`]""".formatted(ids, limit, least, longest));
        assertThat(version.dropped()).containsExactly(dropped);
        assertThat(version.lengths().total())
                .isEqualTo(expected.stream().mapToInt(List::size).sum());
        restartCold();
        assertThat(rows(version).text("y")).isEqualTo(expected.toString());
        List<List<Integer>> scanned = new ArrayList<>();
        try (RowStream stream = engine.open(version).inOrder(Set.of("id", "y"), engine.columns(), frames)) {
            for (GenericRow row = stream.next(); row != null; row = stream.next()) {
                scanned.add(Arrays.stream(row.getArray(1).toIntArray()).boxed().toList());
            }
        }
        assertThat(scanned).isEqualTo(expected);
    }

    @Test
    void splitsShareNoRowAndKeepTheirsAfterAnAppend() throws Exception {
        String splits = "`columns`: [`id`], `splits`: {`fractions`: {`a`: 0.8, `b`: 0.2}}, `split`: ";
        List<Object> first = rows(sequences(splits + "`a`")).rows().stream()
                .map(row -> row.get("id"))
                .toList();
        Manifest second = sequences(splits + "`b`");
        assertThat(second.splits()).isEqualTo(Map.of("a", (long) first.size(), "b", 300L - first.size()));
        assertThat(rows(second).rows()).hasSizeBetween(40, 80).noneMatch(row -> first.contains(row.get("id")));
        other.append(TABLE, List.of(row(300, List.of(1))));
        assertThat(rows(sequences(splits + "`a`")).rows().stream().map(row -> row.get("id")))
                .containsAll(first);
    }

    @Test
    void normalFormKeepsTheTextThatReleasedFingerprintsCover() {
        assertThat(sequences("""
                `rename`: {`tokens`: `t`, `id`: `id`}, `trace`: false, `chunk`: {`columns`: [`tokens`], `max_length`: 2, `block_columns`: []},
                `filters`: [], `limits`: {`rows`: `10000000000000000`}""").spec()).hasToString(json("""
                {`query`: {`table`: `db.t`}, `columns`: [`id`, `tokens`], `limits`: {`rows`: 10000000000000000},
                 `chunk`: {`max_length`: 2, `columns`: [`tokens`]}, `rename`: {`tokens`: `t`}}""").toString());
    }

    @Test
    void wrongSpecListsEveryFault() {
        assertFails(
                () -> sequences(
                        "`columns`: [`idd`], `chunk`: {`columns`: [`id`], `max_length`: 0}, `filters`: [{`type`: `short`}]"),
                ErrorCode.INVALID_SPEC,
                "idd",
                "chunk.columns[0]",
                "chunk.max_length",
                "filters[0].type");
        assertFails(() -> sequences("`rename`: {`id`: `tokens`}"), ErrorCode.INVALID_SPEC, "tokens");
    }

    @Test
    void blockLengthsThatDisagreeFailThePin() throws Exception {
        other.create(
                "db.blocks",
                OtherEngine.withRowIds()
                        .column("a", DataTypes.ARRAY(DataTypes.INT()))
                        .column("b", DataTypes.ARRAY(DataTypes.INT())),
                List.of(row(List.of(1, 2, 3), List.of(1, 1))));
        assertFails(
                () -> sequences(
                        "`query`: {`table`: `db.blocks`}, `chunk`: {`columns`: [`a`], `max_length`: 2, `block_lengths`: `b`}"),
                ErrorCode.INVALID_DATA,
                "'b'",
                "[1,1]");
    }
}
