package io.windrow.engine.formats.files;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.paimon.data.GenericArray;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Turns the flat values of an {@code arrow.fixed_shape_tensor} into nested arrays of its logical shape. */
public record TensorShape(List<Integer> lengths, List<Integer> strides) {
    /**
     * Reads the extension type's metadata. Gives null for a tensor of no dimensions, which stays a list of one value.
     */
    public static @Nullable TensorShape parse(String json, int size) {
        JsonNode metadata = JsonMapper.shared().readTree(json);
        List<Integer> stored = integers(metadata.path("shape"));
        List<Integer> inOrder = IntStream.range(0, stored.size()).boxed().toList();
        List<Integer> given = integers(metadata.path("permutation"));
        List<Integer> permutation = given.isEmpty() ? inOrder : given;
        if (product(stored) != size || !permutation.stream().sorted().toList().equals(inOrder)) {
            throw new IllegalArgumentException("Tensor %s does not describe %d values".formatted(json, size));
        }
        return stored.isEmpty()
                ? null
                : new TensorShape(
                        permutation.stream().map(stored::get).toList(),
                        permutation.stream()
                                .map(axis -> product(stored.subList(axis + 1, stored.size())))
                                .toList());
    }

    static TensorShape rowMajor(List<Integer> lengths) {
        return new TensorShape(
                lengths,
                IntStream.range(0, lengths.size())
                        .mapToObj(axis -> product(lengths.subList(axis + 1, lengths.size())))
                        .toList());
    }

    public GenericArray nest(Object[] flat) {
        return nest(flat, 0, 0);
    }

    private GenericArray nest(Object[] flat, int axis, int offset) {
        Object[] values = new Object[lengths.get(axis)];
        int stride = strides.get(axis);
        boolean innermost = axis == lengths.size() - 1;
        for (int i = 0; i < values.length; i++) {
            values[i] = innermost ? flat[offset + i * stride] : nest(flat, axis + 1, offset + i * stride);
        }
        return new GenericArray(values);
    }

    private static List<Integer> integers(JsonNode array) {
        return array.valueStream().map(JsonNode::intValue).toList();
    }

    private static int product(List<Integer> lengths) {
        return lengths.stream().reduce(1, Math::multiplyExact);
    }
}
