package io.windrow.engine.curation;

import static io.windrow.engine.spec.SpecRecords.orEmpty;

import io.windrow.engine.curation.GroupEdits.GroupExclusion;
import io.windrow.engine.curation.GroupEdits.GroupRelabel;
import io.windrow.engine.curation.GroupEdits.GroupSkip;
import io.windrow.engine.curation.GroupEdits.GroupTrim;
import io.windrow.engine.error.ErrorCode;
import io.windrow.engine.error.WindrowException;
import io.windrow.engine.value.Wording;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Merges a curator's changes into a dataset's present edits, and says what must be stored. All bounds are numbers. */
public final class CurationMerge {
    private static final int MOST_DESCRIBED = 5;

    private final Map<String, List<Curation.Exclusion>> exclusions;
    private final Map<String, List<Curation.Trim>> trims;
    private final Map<String, List<Curation.Relabel>> relabels;
    private final Map<String, List<Curation.Skip>> skips;
    private final Set<String> kept;

    private final List<Curation.Exclusion> newExclusions = new ArrayList<>();
    private final List<Curation.Trim> newTrims = new ArrayList<>();
    private final List<Curation.Relabel> newRelabels = new ArrayList<>();
    private final List<Curation.Skip> newSkips = new ArrayList<>();
    private final CurationChange.Cleared cleared =
            new CurationChange.Cleared(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private final List<JsonNode> marked = new ArrayList<>();
    private final List<JsonNode> unmarked = new ArrayList<>();

    /** What to do where somebody else has changed the same part of a group's edits. */
    public enum OnConflict {
        FAIL,
        THEIRS,
        MINE
    }

    /** A change to the spec, and the groups that gain or lose their mark as kept. */
    public record Outcome(CurationChange change, List<JsonNode> marked, List<JsonNode> unmarked) {}

    private CurationMerge(Curation now, List<JsonNode> keptGroups) {
        this.exclusions = byGroup(now.exclude());
        this.trims = byGroup(now.trim());
        this.relabels = byGroup(now.relabel());
        this.skips = byGroup(now.skip());
        this.kept = keptGroups.stream().map(CurationChange::spelling).collect(Collectors.toSet());
    }

    /** With {@code FAIL}, one conflict refuses all the changes. */
    public static Outcome of(
            Curation now, List<JsonNode> keptGroups, List<GroupChange> changes, OnConflict onConflict) {
        CurationMerge merge = new CurationMerge(now, keptGroups);
        List<String> conflicts = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (GroupChange change : changes) {
            String group = CurationChange.spelling(change.group());
            if (!seen.add(group)) {
                throw WindrowException.field(
                        ErrorCode.INVALID_REQUEST,
                        "/changes",
                        "changes names the group %s twice. Give each group once."
                                .formatted(Wording.brief(change.group())));
            }
            GroupEdits before = merge.editsOf(group);
            GroupChange.Merged merged = change.mergeInto(before, onConflict == OnConflict.MINE);
            merge.note(change.group(), before, merged.edits());
            if (!merged.conflicts().isEmpty()) {
                conflicts.add("%s: someone else has %s."
                        .formatted(name(change.group()), String.join(" and ", merged.conflicts())));
            }
        }
        if (onConflict == OnConflict.FAIL && !conflicts.isEmpty()) {
            throw conflict(conflicts);
        }
        return new Outcome(
                new CurationChange(
                        Curation.of(merge.newExclusions, merge.newTrims, merge.newRelabels, Map.of(), merge.newSkips),
                        merge.cleared),
                merge.marked,
                merge.unmarked);
    }

    private GroupEdits editsOf(String group) {
        return new GroupEdits(
                kept.contains(group),
                last(exclusions, group)
                        .map(edit -> new GroupExclusion(edit.reason()))
                        .orElse(null),
                last(trims, group)
                        .map(edit -> new GroupTrim(number(edit.first()), number(edit.last()), edit.reason()))
                        .orElse(null),
                relabels.getOrDefault(group, List.of()).stream()
                        .map(edit -> new GroupRelabel(
                                number(edit.first()), number(edit.last()), edit.column(), edit.value(), edit.reason()))
                        .toList(),
                skips.getOrDefault(group, List.of()).stream()
                        .map(edit -> new GroupSkip(number(edit.first()), number(edit.last()), edit.reason()))
                        .toList());
    }

    /** Rewrites only the sorts of edit that differ, so the others stay as their authors spelt them. */
    private void note(JsonNode group, GroupEdits before, GroupEdits after) {
        if (!after.hasVerdictOf(before)) {
            (after.isKept() ? marked : unmarked).add(group);
            cleared.exclude().add(group);
            Optional.ofNullable(after.exclude())
                    .ifPresent(edit -> newExclusions.add(new Curation.Exclusion(group, edit.reason())));
        }
        if (!Objects.equals(before.trim(), after.trim())) {
            cleared.trim().add(group);
            Optional.ofNullable(after.trim())
                    .ifPresent(edit -> newTrims.add(
                            new Curation.Trim(group, json(edit.first()), json(edit.last()), edit.reason())));
        }
        if (!before.relabels().equals(after.relabels())) {
            cleared.relabel().add(group);
            after.relabels()
                    .forEach(edit -> newRelabels.add(new Curation.Relabel(
                            group, json(edit.first()), json(edit.last()), edit.column(), edit.value(), edit.reason())));
        }
        if (!before.skips().equals(after.skips())) {
            cleared.skip().add(group);
            after.skips()
                    .forEach(edit -> newSkips.add(
                            new Curation.Skip(group, json(edit.first()), json(edit.last()), edit.reason())));
        }
    }

    private static WindrowException conflict(List<String> conflicts) {
        int more = conflicts.size() - MOST_DESCRIBED;
        return new WindrowException(
                ErrorCode.EDIT_CONFLICT,
                String.join(" ", conflicts.subList(0, Math.min(conflicts.size(), MOST_DESCRIBED)))
                        + (more > 0 ? " There are %d more like this.".formatted(more) : "")
                        + " Choose whose edits are to stay.");
    }

    private static String name(JsonNode group) {
        String key = (group.isArray() ? group.valueStream() : Stream.of(group))
                .map(part -> part.isString() ? part.asString() : part.toString())
                .collect(Collectors.joining(" / "));
        return key.isEmpty() ? "All rows" : (group.isNumber() ? "Episode " : "") + Wording.brief(key);
    }

    private static <E extends Curation.Edit> Map<String, List<E>> byGroup(@Nullable List<E> edits) {
        return orEmpty(edits).stream().collect(Collectors.groupingBy(edit -> CurationChange.spelling(edit.group())));
    }

    private static <E> Optional<E> last(Map<String, List<E>> edits, String group) {
        return Optional.ofNullable(edits.get(group)).map(all -> all.get(all.size() - 1));
    }

    private static @Nullable Long number(@Nullable JsonNode bound) {
        return bound == null ? null : bound.asLong(0);
    }

    private static @Nullable JsonNode json(@Nullable Long bound) {
        return bound == null ? null : JsonMapper.shared().readTree(bound.toString());
    }
}
