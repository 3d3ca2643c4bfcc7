package io.windrow.engine.spec;

import io.windrow.engine.order.Permutation;
import io.windrow.engine.value.Wording;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Assigns each group, or row, to a split by a hash of the seed and its own key, so it stays there when others come or go.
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

    /** Checks the {@code splits} and {@code split} of a spec. It is null if there are no splits. */
    public static @Nullable Splits check(@Nullable SplitsSpec written, @Nullable String kept, SpecNode spec) {
        SpecNode split = spec.field("split");
        if (written == null) {
            if (kept != null) {
                split.reject("is %s, but there are no splits. Add them, or leave it out."
                        .formatted(Wording.brief(split.json())));
            }
            return null;
        }
        SpecNode at = spec.field("splits").field("fractions");
        SortedMap<String, Double> fractions = new TreeMap<>(SpecRecords.orEmpty(written.fractions()));
        fractions.forEach((name, fraction) -> {
            if (fraction < 0) {
                at.field(name).expected("a number from 0 to 1");
            }
        });
        double sum =
                fractions.values().stream().mapToDouble(Double::doubleValue).sum();
        if (Math.abs(sum - 1) > TOLERANCE) {
            at.reject("add up to %s. Make them add up to 1.".formatted((float) sum));
        }
        if (kept != null && !fractions.containsKey(kept)) {
            split.expected("one of " + Wording.names(fractions.keySet()));
        }
        return new Splits(Objects.requireNonNullElse(written.seed(), 0L), fractions, kept);
    }

    public SplitsSpec normalForm() {
        return new SplitsSpec(seed, fractions, null);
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
}
