package io.windrow.engine.transform;

import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.spec.SpecField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The steps that work on rotations. */
final class Poses {
    private Poses() {}

    /** Replaces the neighbouring dimensions that start at {@code first}. */
    static Flow converted(Flow flow, int first, RotationForm from, RotationForm to) {
        Layout before = flow.layout();
        int[] dims = IntStream.range(first, first + from.names().size()).toArray();
        int rest = first + dims.length;
        List<Layout.Dimension> dimensions = new ArrayList<>(before.dimensions().subList(0, first));
        to.names().forEach(name -> dimensions.add(new Layout.Dimension(name, null, 0, true)));
        dimensions.addAll(before.dimensions().subList(rest, before.width()));
        Layout after = before.with(dimensions);
        return new Flow(after, block -> {
            double[] old = flow.values().apply(block);
            BitSet padding = block.padding(before);
            double[] all = new double[old.length / before.width() * after.width()];
            for (int slot = 0; slot < old.length / before.width(); slot++) {
                double[] rotation = to.write(rotationAt(old, slot, dims, from, before, block, padding));
                int source = slot * before.width();
                int target = slot * after.width();
                System.arraycopy(old, source, all, target, first);
                System.arraycopy(rotation, 0, all, target + first, rotation.length);
                System.arraycopy(old, source + rest, all, target + first + rotation.length, before.width() - rest);
            }
            return all;
        });
    }

    /** Each pose in the frame of the anchor's pose. */
    static Flow relativeTo(Flow flow, Layout to, int[] position, int[] rotation, RotationForm form) {
        Layout layout = flow.layout();
        return new Flow(layout, block -> {
            double[] all = flow.values().apply(block);
            double[] anchors = block.atAnchors(to.name());
            BitSet padding = block.padding(layout);
            for (int sample = 0; sample < block.samples().length; sample++) {
                double[] origin = picked(anchors, sample * to.width(), position);
                Quaternion back = rotationAt(anchors, sample, rotation, form, to, block, new BitSet())
                        .inverse();
                for (int slot = sample * layout.steps(); slot < (sample + 1) * layout.steps(); slot++) {
                    int start = slot * layout.width();
                    double[] place = picked(all, start, position);
                    Quaternion turn = rotationAt(all, slot, rotation, form, layout, block, padding);
                    put(
                            all,
                            start,
                            position,
                            back.turn(place[0] - origin[0], place[1] - origin[1], place[2] - origin[2]));
                    put(all, start, rotation, form.write(back.after(turn)));
                }
            }
            return all;
        });
    }

    /** A pad value of 0 is no quaternion either, and stands for no rotation. */
    private static Quaternion rotationAt(
            double[] values, int slot, int[] dims, RotationForm form, Layout layout, Block block, BitSet padding) {
        double[] numbers = picked(values, slot * layout.width(), dims);
        Quaternion rotation = form.read(numbers);
        if (rotation == null && !padding.get(slot)) {
            throw new WindrowException(
                    ErrorCode.INVALID_DATA,
                    "At %s, '%s' has %s in the dimensions %s, which is no rotation in the form %s. Check the dimensions, or trim or exclude the row."
                            .formatted(
                                    block.describe(layout, slot),
                                    layout.name(),
                                    Arrays.toString(numbers),
                                    Arrays.toString(dims),
                                    SpecField.spelling(form)));
        }
        return Objects.requireNonNullElse(rotation, Quaternion.IDENTITY);
    }

    private static double[] picked(double[] values, int start, int[] dims) {
        double[] some = new double[dims.length];
        Arrays.setAll(some, i -> values[start + dims[i]]);
        return some;
    }

    private static void put(double[] values, int start, int[] dims, double[] some) {
        for (int i = 0; i < dims.length; i++) {
            values[start + dims[i]] = some[i];
        }
    }
}
