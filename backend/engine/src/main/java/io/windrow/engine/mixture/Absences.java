package io.windrow.engine.mixture;

import io.windrow.engine.batch.Fill;
import io.windrow.engine.batch.OutputColumn;
import io.windrow.engine.kind.OutputField;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.node.JsonNodeFactory;

/** Makes the columns that a part lacks: zeros, masked as padding. */
final class Absences {
    private Absences() {}

    /**
     * One column for {@code rows} samples of a part that lacks it.
     *
     * @param model the column as another part plans it
     * @param own the names of the columns that the part has
     */
    static OutputColumn of(String name, OutputColumn model, Set<String> own, int rows) {
        if (model instanceof OutputColumn.Mask mask) {
            BitSet bits = new BitSet();
            bits.set(
                    0,
                    rows * mask.steps(),
                    !name.endsWith(OutputField.DIM_MASK)
                            || own.contains(StringUtils.removeEnd(name, OutputField.DIM_MASK)));
            return new OutputColumn.Mask(name, mask.steps(), bits);
        }
        if (model instanceof OutputColumn.Floats floats) {
            return new OutputColumn.Floats(name, floats.shape(), () -> new double[rows * floats.numbersInRow()]);
        }
        OutputColumn.Stored stored = (OutputColumn.Stored) model;
        long[] padding = new long[rows * Math.max(1, stored.steps())];
        Arrays.fill(padding, OutputColumn.Stored.PAD);
        Fill zero =
                Fill.parse(JsonNodeFactory.instance.numberNode(0), stored.read().column());
        return new OutputColumn.Stored(name, stored.read().withPadValue(zero), stored.steps(), padding);
    }
}
