package io.windrow.engine.curation;

import io.windrow.engine.curation.GroupEdits.GroupRelabel;
import io.windrow.engine.curation.GroupEdits.GroupTrim;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One curator's change to a group: the edits that they saw, and those that they want. Only the difference is applied, so
 * what others have changed meanwhile stays. The verdict, each end of the trim, each relabel and each skip merge separately.
 */
public record GroupChange(JsonNode group, GroupEdits from, GroupEdits to) {

    /**
     * What comes of a merge.
     *
     * @param conflicts what others did to the parts that this change alters too, in words to follow "has"
     */
    record Merged(GroupEdits edits, List<String> conflicts) {}

    /** Where there is a conflict, this change wins if {@code overrules}, and otherwise the present edit stays. */
    Merged mergeInto(GroupEdits now, boolean overrules) {
        List<String> conflicts = new ArrayList<>();
        Predicate<String> wins = conflict -> conflicts.add(conflict) && overrules;
        boolean takesVerdict = !from.hasVerdictOf(to)
                && (now.hasVerdictOf(from) || now.hasVerdictOf(to) || wins.test(describeVerdict(now)));
        GroupEdits verdict = takesVerdict ? to : now;
        GroupTrim trim = trim(now.bounds(), wins);
        return new Merged(
                new GroupEdits(
                        verdict.keep(),
                        verdict.exclude(),
                        trim.first() == null && trim.last() == null && !trim.equals(now.trim()) ? null : trim,
                        relabels(now.relabels(), wins),
                        skips(now.skips())),
                conflicts.stream().distinct().toList());
    }

    private GroupTrim trim(GroupTrim now, Predicate<String> wins) {
        GroupTrim merged = new GroupTrim(
                part(GroupTrim::first, now, () -> wins.test(describeTrim(now))),
                part(GroupTrim::last, now, () -> wins.test(describeTrim(now))),
                part(GroupTrim::reason, now, () -> true));
        if (merged.equals(now) || !GroupEdits.isReversed(merged.first(), merged.last()) || now.equals(from.bounds())) {
            return merged;
        }
        return wins.test(describeTrim(now)) ? to.bounds() : now;
    }

    private <T> @Nullable T part(Function<GroupTrim, @Nullable T> of, GroupTrim now, BooleanSupplier winsConflict) {
        T seen = of.apply(from.bounds());
        T wanted = of.apply(to.bounds());
        T present = of.apply(now);
        if (Objects.equals(seen, wanted) || Objects.equals(present, wanted)) {
            return present;
        }
        return Objects.equals(present, seen) || winsConflict.getAsBoolean() ? wanted : present;
    }

    /** A later relabel covers an earlier one, so the order decides who wins where two overlap. */
    private List<GroupRelabel> relabels(List<GroupRelabel> now, Predicate<String> wins) {
        List<GroupRelabel> added = without(to.relabels(), from.relabels());
        List<GroupRelabel> unseen = without(without(now, from.relabels()), to.relabels());
        if (added.isEmpty() && without(from.relabels(), to.relabels()).isEmpty()) {
            return now;
        }
        List<GroupRelabel> overruled = unseen.stream()
                .filter(other -> added.stream().anyMatch(other::contradicts) && wins.test(describeRelabel(other)))
                .toList();
        // One that is stored already keeps its stored spelling, and one that somebody has removed stays away.
        List<GroupRelabel> own = to.relabels().stream()
                .flatMap(edit -> Stream.concat(now.stream(), added.stream())
                        .filter(known -> known.isAmong(List.of(edit)))
                        .limit(1))
                .toList();
        return (overruled.isEmpty()
                        ? Stream.concat(own.stream(), unseen.stream())
                        : Stream.of(without(own, added), unseen, added).flatMap(List::stream))
                .toList();
    }

    /** Two skips never contradict each other, so each is added or removed by itself. */
    private List<GroupEdits.GroupSkip> skips(List<GroupEdits.GroupSkip> now) {
        return Stream.concat(
                        now.stream()
                                .filter(skip -> !from.skips().contains(skip)
                                        || to.skips().contains(skip)),
                        to.skips().stream().filter(skip -> !from.skips().contains(skip) && !now.contains(skip)))
                .toList();
    }

    private static List<GroupRelabel> without(List<GroupRelabel> some, List<GroupRelabel> others) {
        return some.stream().filter(edit -> !edit.isAmong(others)).toList();
    }

    private static String describeVerdict(GroupEdits now) {
        if (now.exclude() == null) {
            return now.isKept() ? "kept it" : "taken back its review";
        }
        String reason = now.exclude().reason();
        return reason == null ? "excluded it" : "excluded it for '%s'".formatted(Wording.brief(reason));
    }

    private static String describeTrim(GroupTrim now) {
        return now.first() == null && now.last() == null
                ? "removed its trim"
                : "trimmed it to the rows" + describeRange(now.first(), now.last());
    }

    private static String describeRelabel(GroupRelabel edit) {
        return "set its %s to %s%s"
                .formatted(
                        Wording.brief(edit.column()),
                        Wording.brief(edit.value()),
                        describeRange(edit.first(), edit.last()));
    }

    private static String describeRange(@Nullable Long first, @Nullable Long last) {
        return (first == null ? "" : " from " + first) + (last == null ? "" : " up to " + last);
    }
}
