package io.windrow.engine.windows;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.table.OtherEngine;
import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.List;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimeSeriesTest extends VersionTestBase {
    private static final String KEYS = "`group_key`: `shop`, `order_key`: `time`, `columns`: [`y`], ";

    private void create(String times) throws Exception {
        List<GenericRow> rows = new ArrayList<>();
        for (String time : times.split(";", -1)) {
            rows.add(0, row("a", time, rows.size()));
        }
        other.create(
                TABLE,
                OtherEngine.withRowIds()
                        .column("shop", DataTypes.STRING())
                        .column("time", DataTypes.STRING())
                        .column("y", DataTypes.INT()),
                rows);
    }

    @ParameterizedTest
    @CsvSource({
        "Q, 1999 Q4;2000 Q1;2000 Q2",
        "M, 2024-01-31;2024-02-29;2024-03-31",
        "B, 2025-01-02;2025-01-03;2025-01-06",
        "W, 1969-12-24;1969-12-31;1970-01-07",
        "15min, 2025-01-01 23:45;2025-01-02 00:00;2025-01-02 00:15"
    })
    void rowsAreOrderedByTheirPeriod(String freq, String times) throws Exception {
        create(times);
        assertThat(rows(pin(KEYS + "`window_size`: 2, `freq`: `" + freq + "`")).text("y"))
                .isEqualTo("[[0, 1], [1, 2]]");
    }

    @Test
    void missingPeriodIsNamedAsATime() throws Exception {
        create("2025-01-01;2025-01-02;2025-01-04");
        assertFails(() -> pin(KEYS + "`freq`: `D`"), ErrorCode.INVALID_DATA, "2025-01-02", "2025-01-04");
    }

    @Test
    void splitByTimeLooksBackPastItsStartButNeverPastItsEnd() throws Exception {
        create("2020;2021;2022;2023;2024;2025");
        String split = KEYS + """
                `freq`: `Y`, `frame_offsets`: {`y`: [-1, 0, 1]},
                `splits`: {`ranges`: {`train`: {`until`: `2023`}, `test`: {`from`: `2023`}}}, `split`:""";
        assertThat(rows(pin(split + "`train`")).text("y")).isEqualTo("[[0, 1, 2]]");
        assertThat(rows(pin(split + "`test`")).text("y")).isEqualTo("[[2, 3, 4], [3, 4, 5]]");
    }
}
