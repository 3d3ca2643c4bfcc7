package io.windrow.engine.batch;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.version.Manifest;
import io.windrow.engine.version.VersionTestBase;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryVector;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.Decimal;
import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.DataTypes;
import org.apache.paimon.types.RowType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

class ColumnTypesTest extends VersionTestBase {
    private static final String PAIR = "`window_size`: 2";

    /** A table of two rows: the value, then a null. */
    private void create(DataType type, String comment, Object value) throws Exception {
        other.create(TABLE, keyed().column("c", type, comment), List.of(row(0, 0, value), row(0, 1, null)));
    }

    static Stream<Object[]> values() {
        Blob blob = Blob.fromData(new byte[] {1, 2});
        Timestamp noon = Timestamp.fromLocalDateTime(LocalDateTime.parse("1969-07-20T12:00:00.123456789"));
        return Stream.of(
                new Object[] {DataTypes.BOOLEAN(), true, "true"},
                new Object[] {DataTypes.TINYINT(), (byte) -128, "-128"},
                new Object[] {DataTypes.SMALLINT(), (short) -3, "-3"},
                new Object[] {DataTypes.BIGINT(), Long.MIN_VALUE, "-9223372036854775808"},
                new Object[] {DataTypes.DOUBLE(), -0.0, "-0.0"},
                new Object[] {DataTypes.DECIMAL(20, 2), Decimal.fromBigDecimal(new BigDecimal("-1.25"), 20, 2), "-1.25"
                },
                new Object[] {DataTypes.STRING(), "grüß dich", "grüß dich"},
                new Object[] {DataTypes.BYTES(), new byte[] {0, -1}, "00ff"},
                new Object[] {DataTypes.DATE(), -2, "-2"},
                new Object[] {DataTypes.TIMESTAMP(9), noon, "1969-07-20T12:00:00.123456789"},
                new Object[] {DataTypes.TIMESTAMP_WITH_LOCAL_TIME_ZONE(6), Timestamp.fromMicros(-5), "-5"},
                new Object[] {DataTypes.ARRAY(DataTypes.INT()), Arrays.asList(1, null, 3), "[1, null, 3]"},
                new Object[] {DataTypes.MAP(DataTypes.STRING(), DataTypes.INT()), Map.of("k", 1), "[{key=k, value=1}]"},
                new Object[] {
                    RowType.builder()
                            .field("tags", DataTypes.ARRAY(DataTypes.STRING()))
                            .field("ok", DataTypes.BOOLEAN())
                            .build(),
                    row(List.of("x"), false),
                    "{tags=[x], ok=false}"
                },
                new Object[] {DataTypes.BLOB(), blob, "0102"},
                new Object[] {DataTypes.ARRAY(DataTypes.BLOB()), Arrays.asList(blob, null), "[0102, null]"},
                new Object[] {
                    DataTypes.MAP(DataTypes.STRING(), DataTypes.BLOB()), Map.of("k", blob), "[{key=k, value=0102}]"
                });
    }

    @ParameterizedTest
    @MethodSource("values")
    void valueAndNullArriveAsTheyAre(DataType type, Object value, String expected) throws Exception {
        create(type, null, value);
        Manifest version = pin(PAIR);

        assertThat(rows(version).text("c")).isEqualTo("[[%s, null]]".formatted(expected));
        assertThat(lookup(version, "[{`frame_index`: 1}, {`frame_index`: 0}]").text("c"))
                .isEqualTo("[null, %s]".formatted(expected));
        JsonNode preview = engine.preview().toJson(everySample(version).plan(0, 1), (column, step) -> "");
        assertThat(preview.get("c").valueStream().map(JsonNode::isNull)).containsExactly(false, true);
    }

    @Test
    void vectorIsATensor() throws Exception {
        create(DataTypes.VECTOR(2, DataTypes.FLOAT()), null, BinaryVector.fromPrimitiveArray(new float[] {1, 2}));
        ArrowRows rows = rows(pin(PAIR));

        assertThat(rows.schema().findField("c").getMetadata()).containsValue("{\"shape\":[2,2]}");
        assertThat(rows.text("c")).isEqualTo("[[1.0, 2.0, null, null]]");
    }

    @Test
    void nullValueFillsWholeNullsAndSingleElements() throws Exception {
        create(DataTypes.ARRAY(DataTypes.INT()), "windrow:shape=2", Arrays.asList(null, 5));

        assertThat(rows(pin(PAIR)).text("c")).isEqualTo("[[null, 5, null, null]]");
        assertThat(rows(pin(PAIR + ", `null_values`: {`c`: -1}")).text("c")).isEqualTo("[[-1, 5, -1, -1]]");
    }

    @Test
    void arrayOfAnotherShapeIsAnErrorThatNamesItsRow() throws Exception {
        create(DataTypes.ARRAY(DataTypes.INT()), "windrow:shape=2", List.of(1, 2, 3));
        assertFails(() -> rows(pin(PAIR)), ErrorCode.INVALID_DATA, "'c'", "row 0", "[2]");
    }
}
