package io.windrow.engine.transform;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/**
 * A column after some steps, with the way to compute it. Its values are doubles in the order of sample, offset and
 * dimension. Each call gives a new array, which the next step may change in place.
 */
record Flow(Layout layout, Function<Block, double[]> values) {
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
        Flow rest = new Flow(
                layout.with(zeros), block -> new double[block.samples().length * layout.steps() * zeros.size()]);
        return joined(List.of(this, rest), layout.name(), layout.mask(), true);
    }

    static Flow joined(List<Flow> parts, String name, String mask, boolean hasDimMask) {
        List<Layout.Dimension> dimensions = parts.stream()
                .flatMap(part -> part.layout.dimensions().stream())
                .toList();
        Layout whole = new Layout(name, parts.get(0).layout.offsets(), mask, false, dimensions, hasDimMask);
        return new Flow(whole, block -> {
            int slots = block.samples().length * whole.steps();
            double[] all = new double[slots * whole.width()];
            int start = 0;
            for (Flow part : parts) {
                double[] own = part.values.apply(block);
                int width = part.layout.width();
                for (int slot = 0; slot < slots; slot++) {
                    System.arraycopy(own, slot * width, all, slot * whole.width() + start, width);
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
            for (int slot = 0; slot < block.samples().length * layout.steps(); slot++) {
                int anchor = slot / layout.steps() * to.width();
                for (int i = 0; i < dims.length; i++) {
                    all[slot * layout.width() + dims[i]] -= anchors[anchor + toDims[i]];
                }
            }
            return all;
        });
    }
}
