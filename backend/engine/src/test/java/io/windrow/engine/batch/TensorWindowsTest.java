package io.windrow.engine.batch;

import static io.windrow.engine.table.OtherEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.windrow.engine.version.VersionTestBase;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.paimon.types.DataTypes;
import org.junit.jupiter.api.Test;

/** Neighbouring rows are planned and copied as a range. These windows cross everything that ends one. */
class TensorWindowsTest extends VersionTestBase {
    private static final int WIDTH = 128;
    /** More than the 4,096 rows of this width that the column cache puts in a chunk. */
    private static final int FRAMES = 4200;

    private static final List<Integer> OFFSETS = List.of(-3, -2, -1, 0, 1, 2, 3, 9, 8);

    private static List<Integer> tensor(int frame) {
        List<Integer> numbers = new ArrayList<>(
                IntStream.range(0, WIDTH).mapToObj(i -> frame * WIDTH + i).toList());
        if (frame == 40) {
            numbers.set(5, null);
        }
        return frame == 20 ? null : numbers;
    }

    private static List<Integer> window(int anchor) {
        return OFFSETS.stream()
                .map(offset -> tensor(Math.max(0, Math.min(FRAMES - 1, anchor + offset))))
                .flatMap(numbers -> (numbers == null ? Collections.<Integer>nCopies(WIDTH, null) : numbers).stream())
                .toList();
    }

    @Test
    void windowsOverNullsEndsChunksAndRowsOutOfOrderHaveEachRowsNumbers() throws Exception {
        List<Integer> stored =
                new ArrayList<>(IntStream.range(0, FRAMES).boxed().toList());
        Collections.swap(stored, 61, 62);
        Collections.reverse(stored.subList(80, 100));
        other.create(
                TABLE,
                keyed().column("c", DataTypes.ARRAY(DataTypes.INT()), "windrow:shape=" + WIDTH),
                stored.stream().map(frame -> row(0, frame, tensor(frame))).toList());
        long[] anchors = LongStream.range(0, FRAMES)
                .filter(anchor -> anchor < 110 || anchor > 4080)
                .toArray();

        BatchSource batch = engine.open(pin("`frame_offsets`: {`c`: %s}, `boundary`: `pad`".formatted(OFFSETS)))
                .batch(anchors);

        List<List<Integer>> expected =
                Arrays.stream(anchors).mapToObj(anchor -> window((int) anchor)).toList();
        assertThat(ArrowRows.read(bytes(batch)).rows().stream().<Object>map(row -> row.get("c")))
                .containsExactlyElementsOf(expected);
        OutputColumn column = batch.plan(0, anchors.length).stream()
                .filter(each -> each.name().equals("c"))
                .findFirst()
                .orElseThrow();
        assertThat(new Slots((OutputColumn.Stored) column, engine.columns()).allNumbers())
                .containsExactly(expected.stream()
                        .flatMap(List::stream)
                        .mapToDouble(number -> number == null ? Double.NaN : number)
                        .toArray());
    }
}
