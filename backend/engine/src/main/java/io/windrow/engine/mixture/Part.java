package io.windrow.engine.mixture;

import io.windrow.engine.kind.Group;
import io.windrow.engine.kind.OutputField;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.kind.SampleSet;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One version in a mixture.
 *
 * @param rename from the version's column names to the mixture's
 */
record Part(
        String id,
        String name,
        @Nullable Double weight,
        SortedMap<String, String> rename,
        PinnedVersions.Pinned version) {

    /** Masks follow their columns. */
    String outer(String column) {
        for (String mask : List.of(OutputField.PAD_MASK, OutputField.DIM_MASK)) {
            String masked = column.endsWith(mask) ? rename.get(StringUtils.removeEnd(column, mask)) : null;
            if (masked != null) {
                return rename.getOrDefault(column, masked + mask);
            }
        }
        return rename.getOrDefault(column, column);
    }

    String inner(String column) {
        return rename.entrySet().stream()
                .filter(entry -> entry.getValue().equals(column))
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(column);
    }

    /** Under the mixture's names. */
    List<OutputField> fields() {
        // The mixture names each sample's part itself.
        return version.samples().fields().stream()
                .filter(field -> !field.name().equals(Group.PART))
                .map(field -> new OutputField(
                        outer(field.name()),
                        field.role(),
                        field.type(),
                        field.shape(),
                        field.offsets(),
                        field.mask() == null ? null : outer(field.mask())))
                .toList();
    }

    /** Checks first that its data is still there. */
    SampleSet samples() {
        version.tables().forEach(TableSnapshot::verify);
        return version.samples();
    }

    MixtureSpec.MixturePart normalForm() {
        return new MixtureSpec.MixturePart(id, name, weight, SpecRecords.unlessEmpty(rename));
    }
}
