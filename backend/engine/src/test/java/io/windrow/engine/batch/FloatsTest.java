package io.windrow.engine.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.FloatBuffer;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatsTest {
    @ParameterizedTest
    @CsvSource({"0, 7, 32", "64, 7, 32", "65, 7, 32", "1000, 7, 7", "3, 3000, 5000", "5, 0, 0"})
    void eachRunIsRoundedIntoItsPlaceAndTheRestIsZero(int runs, int width, int stride) {
        double[] values = new Random(runs).doubles((long) runs * width).toArray();
        float[] expected = new float[runs * stride];
        for (int i = 0; i < values.length; i++) {
            expected[i / width * stride + i % width] = (float) values[i];
        }

        FloatBuffer written = FloatBuffer.allocate(expected.length);
        OutputColumn.Floats.round(values, width, written, stride);

        assertThat(written.array()).isEqualTo(expected);
    }
}
