package io.windrow.engine.curation;

import io.windrow.engine.spec.SpecRecords;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * All the edits of one group, as a curator sees them. Bounds are order values, or with {@code freq} numbers of periods.
 *
 * @param keep whether it is marked as seen and kept
 */
public record GroupEdits(
        @Nullable Boolean keep,
        @Nullable GroupExclusion exclude,
        @Nullable GroupTrim trim,
        @Nullable List<GroupRelabel> relabel,
        @Nullable List<GroupSkip> skip) {

    public record GroupExclusion(@Nullable String reason) {}

    public record GroupTrim(
            @Nullable Long first,
            @Nullable Long last,
            @Nullable String reason) {
        static final GroupTrim NONE = new GroupTrim(null, null, null);
    }

    public record GroupSkip(
            @Nullable Long first,
            @Nullable Long last,
            @Nullable String reason) {}

    public record GroupRelabel(
            @Nullable Long first,
            @Nullable Long last,
            String column,
            JsonNode value,
            @Nullable String reason) {

        /** A browser writes 1.0 as 1, so numbers are compared by value. */
        private static final Comparator<JsonNode> BY_VALUE = (one, other) ->
                one.equals(other) || (one.isNumber() && other.isNumber() && one.asDouble() == other.asDouble()) ? 0 : 1;

        boolean isAmong(List<GroupRelabel> others) {
            return others.stream()
                    .anyMatch(other -> column.equals(other.column)
                            && Objects.equals(first, other.first)
                            && Objects.equals(last, other.last)
                            && value.equals(BY_VALUE, other.value));
        }

        /** Whether the two give some row different values. */
        boolean contradicts(GroupRelabel other) {
            return column.equals(other.column)
                    && !value.equals(BY_VALUE, other.value)
                    && !isReversed(first, other.last)
                    && !isReversed(other.first, last);
        }
    }

    static boolean isReversed(@Nullable Long first, @Nullable Long last) {
        return first != null && last != null && first > last;
    }

    /** An exclusion counts for more than a mark that was left from before it. */
    boolean isKept() {
        return exclude == null && Objects.equals(keep, true);
    }

    boolean hasVerdictOf(GroupEdits other) {
        return isKept() == other.isKept() && Objects.equals(exclude, other.exclude);
    }

    GroupTrim bounds() {
        return Objects.requireNonNullElse(trim, GroupTrim.NONE);
    }

    List<GroupSkip> skips() {
        return SpecRecords.orEmpty(skip);
    }

    List<GroupRelabel> relabels() {
        return SpecRecords.orEmpty(relabel);
    }
}
