package io.windrow.engine.formats.parquet;

import static io.windrow.engine.formats.ParquetFixtures.oneRow;
import static io.windrow.engine.formats.ParquetFixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.windrow.engine.formats.ImportTestBase;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.StoredRows;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;

class ParquetTypesTest extends ImportTestBase {
    private static final String INTEGERS =
            "optional group v (LIST) { repeated group list { optional int32 element; } }";

    @Test
    void numbersThatPaimonLacksAreWidenedAtAnyDepth() {
        Path file = oneRow(
                root.resolve("a.parquet"),
                """
                required int32 u8 (INTEGER(8,false));
                required int32 u32 (INTEGER(32,false));
                required group s { repeated int64 u64 (INTEGER(64,false)); }
                required fixed_len_byte_array(2) half (FLOAT16);
                required binary huge (DECIMAL(50,2));
                optional int32 nothing (UNKNOWN);
                required float nan;
                required double zero;""",
                row -> row.append("u8", 255)
                        .append("u32", -1)
                        .append("half", Binary.fromConstantByteArray(new byte[] {0, (byte) 0xC1}))
                        .append("huge", Binary.fromConstantByteArray(new byte[] {-1}))
                        .append("nan", Float.NaN)
                        .append("zero", -0.0)
                        .addGroup("s")
                        .add("u64", -1L));
        assertThat(imported(file))
                .containsExactly("(255, 4294967295, ([18446744073709551615]), -2.5, -0.01, null, NaN, -0.0, 0)");
        assertThat(columns())
                .extracting(Column::type)
                .hasToString(
                        "[SMALLINT, BIGINT, ROW<`u64` ARRAY<DECIMAL(20, 0)>>, FLOAT, STRING, STRING, FLOAT, DOUBLE]");
    }

    @Test
    void timesKeepEveryDigit() {
        Path file = oneRow(
                root.resolve("a.parquet"),
                """
                required int64 nanos (TIMESTAMP(NANOS,true));
                required int64 micros (TIMESTAMP(MICROS,false));
                required int64 clock (TIME(NANOS,false));
                required int96 far;""",
                row -> row.append("nanos", -1L)
                        .append("micros", 1L)
                        .append("clock", 61_000_000_001L)
                        .append("far", new NanoTime(5_373_484, 1000)));
        assertThat(imported(file))
                .containsExactly("(1969-12-31T23:59:59.999999999, 1970-01-01T00:00:00.000001, 00:01:01.000000001,"
                        + " 9999-12-31T00:00:00.000001, 0)");
    }

    @Test
    void listsAndMapsOfOldAndNewWritersKeepNullsAndOrder() {
        Path file = oneRow(root.resolve("a.parquet"), INTEGERS + """
                optional group old (LIST) { repeated int32 array; }
                optional group tuples (LIST) { repeated group tuples_tuple { required int32 x; } }
                optional group none (LIST) { repeated int32 array; }
                optional group m (MAP) { repeated group key_value { required int32 key; optional int32 value; } }
                """, row -> {
            Group list = row.addGroup("v");
            list.addGroup("list").add("element", 1);
            list.addGroup("list");
            row.addGroup("old");
            row.addGroup("tuples").addGroup("tuples_tuple").add("x", 2);
            Group map = row.addGroup("m");
            map.addGroup("key_value").append("key", 9).add("value", 3);
            map.addGroup("key_value").append("key", 1);
        });
        assertThat(imported(file)).containsExactly("([1, null], [], [(2)], null, [9, 1]=[3, null], 0)");
    }

    @Test
    void aFixedSizeListKeepsItsLength() {
        assertThat(imported(sixValues(6, Map.of()))).containsExactly("([0, 1, 2, 3, 4, 5], 0)");
        assertThat(columns().get(0).shape()).containsExactly(6);
    }

    @Test
    void aTensorGetsItsLogicalShape() {
        Map<String, String> tensor = Map.of(
                "ARROW:extension:name", "arrow.fixed_shape_tensor",
                "ARROW:extension:metadata", "{\"shape\": [2, 3], \"permutation\": [1, 0]}");
        assertThat(imported(sixValues(6, tensor))).containsExactly("([[0, 3], [1, 4], [2, 5]], 0)");
        assertThat(columns().get(0).shape()).containsExactly(3, 2);
    }

    @Test
    void aValueThatItsTypeForbidsIsRefusedWithFileRowAndColumn() {
        assertThatThrownBy(() -> imported(sixValues(5, Map.of())))
                .hasMessageContaining("In row 0 of 'a.parquet', column 'v' has 6 values");
        Path latin = oneRow(
                root.resolve("b.parquet"),
                "required binary s (STRING);",
                row -> row.add("s", Binary.fromConstantByteArray(new byte[] {(byte) 0xE9})));
        assertThatThrownBy(() -> imported(latin)).hasMessageContaining("column 's' has text that is not UTF-8");
        Path wide = oneRow(root.resolve("c.parquet"), "required int32 i (INTEGER(8,true));", row -> row.add("i", 300));
        assertThatThrownBy(() -> imported(wide)).hasMessageContaining("column 'i' has the value 300");
        assertThat(StoredRows.table(warehouse, TABLE)).isNull();
    }

    private Path sixValues(int declaredLength, Map<String, String> arrowMetadata) {
        Field list = new Field(
                "v",
                new FieldType(true, new ArrowType.FixedSizeList(declaredLength), null, arrowMetadata),
                List.of(Field.nullable("item", new ArrowType.Int(32, true))));
        String schema = Base64.getEncoder().encodeToString(new Schema(List.of(list)).serializeAsMessage());
        return write(
                root.resolve("a.parquet"),
                INTEGERS,
                writer -> writer.withExtraMetaData(Map.of("ARROW:schema", schema)),
                List.of(row -> {
                    Group values = row.addGroup("v");
                    for (int i = 0; i < 6; i++) {
                        values.addGroup("list").add("element", i);
                    }
                }));
    }

    private List<Column> columns() {
        return StoredRows.columns(warehouse, TABLE);
    }
}
