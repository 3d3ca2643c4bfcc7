package io.windrow.engine.streams.align;

import io.windrow.engine.streams.messages.Struct;
import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the numbers in a value, in their declared order. Within a message, texts and booleans are left out. */
final class NumbersIn {
    private NumbersIn() {}

    /**
     * Adds a value's numbers to a list.
     *
     * @param model the same field of the table's first message. JSON's keys come in any order, and that one's holds.
     * @return false if the value lacks something that the model has
     */
    static boolean collect(@Nullable Object value, @Nullable Object model, DoubleArrayList into) {
        if (value instanceof Number number) {
            into.add(number.doubleValue());
        } else if (value instanceof Boolean flag) {
            into.add(flag ? 1.0 : 0.0);
        } else if (value instanceof double[] numbers) {
            into.addElements(into.size(), numbers);
        } else if (value instanceof Struct struct) {
            Struct order = model instanceof Struct own ? own : struct;
            for (int i = 0; i < order.values().length; i++) {
                if (counts(order.values()[i])
                        && !collect(struct.get(order.layout().names().get(i)), order.values()[i], into)) {
                    return false;
                }
            }
        } else {
            for (int i = 0; i < Struct.lengthOf(value); i++) {
                if (!collect(Struct.item(value, i), Struct.item(model, i), into)) {
                    return false;
                }
            }
            return Struct.lengthOf(value) >= 0;
        }
        return true;
    }

    private static boolean counts(@Nullable Object member) {
        if (member instanceof List<?> items) {
            return items.isEmpty() || counts(items.get(0));
        }
        return member != null && !(member instanceof String) && !(member instanceof Boolean);
    }

    /** A name for each number that {@link #collect} gives: the path to it, after a prefix. */
    static Stream<String> labels(@Nullable Object value, String prefix) {
        if (value instanceof Struct struct) {
            return IntStream.range(0, struct.values().length)
                    .filter(i -> counts(struct.values()[i]))
                    .boxed()
                    .flatMap(i -> labels(
                            struct.values()[i],
                            prefix + "." + struct.layout().names().get(i)));
        } else if (Struct.lengthOf(value) >= 0) {
            return IntStream.range(0, Struct.lengthOf(value))
                    .boxed()
                    .flatMap(i -> labels(Struct.item(value, i), prefix + "." + i));
        }
        return value instanceof Number || value instanceof Boolean ? Stream.of(prefix) : Stream.empty();
    }
}
