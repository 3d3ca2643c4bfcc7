package io.windrow.engine.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FloatsTest {
    @ParameterizedTest
    @CsvSource({"0, 7, 32", "256, 7, 32", "257, 7, 32", "9000, 1, 1", "3, 3000, 9000", "4, 0, 3", "5, 0, 0"})
    void eachRunIsRoundedIntoItsPlaceAndTheRestIsZero(int runs, int width, int stride) throws IOException {
        double[] values = new Random(runs).doubles((long) runs * width).toArray();
        float[] expected = new float[runs * stride];
        for (int i = 0; i < values.length; i++) {
            expected[i / width * stride + i % width] = (float) values[i];
        }

        ByteBuffer written = ByteBuffer.allocate(expected.length * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        new PaddedFloats(values, width, stride).writeTo(written::put, expected.length);

        assertThat(written.flip().asFloatBuffer()).isEqualTo(FloatBuffer.wrap(expected));
    }
}
