package io.windrow.engine.transform;

import io.windrow.engine.batch.PaddedFloats;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column after some steps, with the way to compute it. Its values are doubles in the order of sample, offset and
 * dimension. Each call gives a new array, which the next step may change in place.
 *
 * @param unpadded the column before the last step, if that step only added dimensions of zeros
 */
record Flow(
        Layout layout,
        Function<Block, double[]> values,
        @Nullable Flow unpadded) {
    Flow(Layout layout, Function<Block, double[]> values) {
        this(layout, values, null);
    }

    static Flow stored(Layout layout) {
        return new Flow(layout, block -> block.windows(layout.name()));
    }

    Flow selecting(int[] dims) {
        List<Layout.Dimension> kept =
                Arrays.stream(dims).mapToObj(layout.dimensions()::get).toList();
        return new Flow(layout.with(kept), block -> {
            double[] all = values.apply(block);
            double[] some = new double[all.length / layout.width() * dims.length];
            Arrays.setAll(some, at -> all[at / dims.length * layout.width() + dims[at % dims.length]]);
            return some;
        });
    }

    Flow paddedTo(int width) {
        List<Layout.Dimension> zeros =
                Collections.nCopies(width - layout.width(), new Layout.Dimension(null, null, 0, false));
        List<Layout.Dimension> all =
                Stream.concat(layout.dimensions().stream(), zeros.stream()).toList();
        Layout padded = new Layout(layout.name(), layout.offsets(), layout.mask(), false, all, true);
        return new Flow(padded, sideBySide(List.of(this), padded).values, this);
    }

    /** Padding is often most of a column, and making it as doubles first would be most of a batch's garbage. */
    PaddedFloats floats(Block block) {
        Flow real = unpadded == null ? this : unpadded;
        return new PaddedFloats(real.values.apply(block), real.layout.width(), layout.width());
    }

    static Flow joined(List<Flow> parts, String name, String mask, boolean hasDimMask) {
        List<Layout.Dimension> dimensions = parts.stream()
                .flatMap(part -> part.layout.dimensions().stream())
                .toList();
        return sideBySide(parts, new Layout(name, parts.get(0).layout.offsets(), mask, false, dimensions, hasDimMask));
    }

    /** Any dimensions after those of the parts are zero. */
    private static Flow sideBySide(List<Flow> parts, Layout whole) {
        int wholeWidth = whole.width();
        return new Flow(whole, block -> {
            int slots = block.samples().length * whole.steps();
            double[] all = new double[slots * wholeWidth];
            int start = 0;
            for (Flow part : parts) {
                double[] own = part.values.apply(block);
                int width = part.layout.width();
                for (int slot = 0; slot < slots; slot++) {
                    System.arraycopy(own, slot * width, all, slot * wholeWidth + start, width);
                }
                start += width;
            }
            return all;
        });
    }

    Flow relativeTo(Layout to, int[] dims, int[] toDims) {
        return new Flow(layout, block -> {
            double[] all = values.apply(block);
            double[] anchors = block.atAnchors(to.name());
            int width = layout.width();
            int sampleSize = layout.steps() * width;
            for (int sample = 0; sample < block.samples().length; sample++) {
                for (int i = 0; i < dims.length; i++) {
                    double anchor = anchors[sample * to.width() + toDims[i]];
                    for (int at = sample * sampleSize + dims[i]; at < (sample + 1) * sampleSize; at += width) {
                        all[at] -= anchor;
                    }
                }
            }
            return all;
        });
    }
}
