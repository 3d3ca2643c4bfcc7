package io.windrow.engine.value;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.paimon.data.Timestamp;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypesTest {
    @ParameterizedTest
    @ValueSource(longs = {Long.MIN_VALUE, -1_000_001, -1, 0, 1, Long.MAX_VALUE})
    void everyCountOfNanosecondsIsItsOwnTicks(long nanos) {
        Timestamp time = Timestamp.fromEpochMillis(Math.floorDiv(nanos, 1_000_000), Math.floorMod(nanos, 1_000_000));

        assertThat(Types.ticks(time, DataTypes.TIMESTAMP(9))).isEqualTo(nanos);
        assertThat(Types.ticks(time, DataTypes.TIMESTAMP(6))).isEqualTo(Math.floorDiv(nanos, 1_000));
        assertThat(Types.ticks(time, DataTypes.TIMESTAMP(0))).isEqualTo(Math.floorDiv(nanos, 1_000_000));
    }
}
