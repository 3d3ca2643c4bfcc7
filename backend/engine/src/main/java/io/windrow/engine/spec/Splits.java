package io.windrow.engine.spec;

import io.windrow.engine.order.Permutation;
import io.windrow.engine.value.ValueWriter;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Shares groups, or rows, out by a hash of the seed and each key alone, so none moves when others come or go.
 * Stored versions depend on the hash, so it never changes.
 *
 * @param fractions by name, so that their order in a spec does not matter
 * @param kept the only split that the version has, or null for all
 */
public record Splits(
        long seed,
        SortedMap<String, Double> fractions,
        @Nullable String kept) {
    private static final double TOLERANCE = 1e-6;

    public static @Nullable Splits read(SpecNode splits, SpecNode split) {
        if (!splits.isPresent()) {
            if (split.isPresent()) {
                split.reject("is %s, but there are no splits. Add them, or leave it out."
                        .formatted(Wording.brief(split.json())));
            }
            return null;
        }
        splits.allowOnly(List.of("seed", "fractions", "ranges"));
        SortedMap<String, Double> fractions = new TreeMap<>();
        splits.field("fractions").members().forEach((name, field) -> {
            Double fraction = field.number();
            if (fraction != null && fraction < 0) {
                field.expected("a number from 0 to 1");
            }
            fractions.put(name, Objects.requireNonNullElse(fraction, 0.0));
        });
        double sum =
                fractions.values().stream().mapToDouble(Double::doubleValue).sum();
        if (Math.abs(sum - 1) > TOLERANCE) {
            splits.field("fractions").reject("add up to %s. Make them add up to 1.".formatted((float) sum));
        }
        String kept = split.isPresent() ? split.text() : null;
        if (kept != null && !fractions.containsKey(kept)) {
            split.expected("one of " + Wording.names(fractions.keySet()));
        }
        Long seed = splits.field("seed").optionalInteger(-ValueWriter.MAX_SAFE_INTEGER, ValueWriter.MAX_SAFE_INTEGER);
        return new Splits(Objects.requireNonNullElse(seed, 0L), fractions, kept);
    }

    public String of(byte[] key) {
        long hash = Permutation.key(seed, key.length);
        ByteBuffer words = ByteBuffer.wrap(Arrays.copyOf(key, (key.length + Long.BYTES - 1) / Long.BYTES * Long.BYTES));
        while (words.hasRemaining()) {
            hash = Permutation.key(hash, words.getLong());
        }
        double left = (hash >>> 11) * 0x1.0p-53;
        String found = "";
        for (Map.Entry<String, Double> split : fractions.entrySet()) {
            found = left >= 0 && split.getValue() > 0 ? split.getKey() : found;
            left -= split.getValue();
        }
        return found;
    }

    public void addTo(ObjectNode spec) {
        fractions.forEach(spec.putObject("splits").put("seed", seed).putObject("fractions")::put);
        if (kept != null) {
            spec.put("split", kept);
        }
    }
}
