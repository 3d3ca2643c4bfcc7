package io.windrow.engine.diff;

import io.windrow.engine.stats.ColumnSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * How two versions' transforms differ.
 *
 * @param incompatible why a model that was trained on one version must not be run with the other's transforms; empty if it may
 * @param shifts for each normalisation that both have, how far its statistics moved
 */
public record TransformChanges(List<String> incompatible, List<FittedShift> shifts) {
    /**
     * The move of one normalisation's statistics.
     *
     * @param part in a mixture
     */
    public record FittedShift(@Nullable String part, String column, List<Integer> dims, VersionDiff.Shift shift) {}

    /** Compares two documents of transforms. Null if neither has a step. */
    static @Nullable TransformChanges between(JsonNode from, JsonNode to) {
        if (Stream.of(from, to)
                .flatMap(document -> document.findValues("steps").stream())
                .allMatch(JsonNode::isEmpty)) {
            return null;
        }
        TransformChanges changes = new TransformChanges(new ArrayList<>(), new ArrayList<>());
        if (from.has("parts") && to.has("parts")) {
            from.path("parts")
                    .forEachEntry((part, own) ->
                            changes.compare(part, own, to.path("parts").path(part)));
        } else {
            changes.compare(null, from, to);
        }
        return changes;
    }

    private void compare(@Nullable String part, JsonNode from, JsonNode to) {
        String where = part == null ? "" : " in part '%s'".formatted(part);
        if (!withoutStatistics(from).equals(withoutStatistics(to))) {
            incompatible.add("The steps differ%s.".formatted(where));
            return;
        }
        if (!from.path("outputs").equals(to.path("outputs"))
                || !from.path("fps").toString().equals(to.path("fps").toString())) {
            incompatible.add(
                    "The transformed columns have other offsets, dimensions or another rate%s.".formatted(where));
        }
        if (!from.path("images").equals(to.path("images"))) {
            incompatible.add("The cameras, or their crops or sizes, differ%s.".formatted(where));
        }
        for (int i = 0; i < to.path("steps").size(); i++) {
            JsonNode step = to.path("steps").get(i);
            if (step.has("statistics")) {
                ColumnSummary before = JsonMapper.shared()
                        .treeToValue(from.path("steps").get(i).path("statistics"), ColumnSummary.class);
                ColumnSummary after = JsonMapper.shared().treeToValue(step.path("statistics"), ColumnSummary.class);
                String column = step.path("column").asString();
                if (!used(before, step).equals(used(after, step))) {
                    incompatible.add("'%s' is normalised with other statistics%s.".formatted(column, where));
                }
                if (before.mean().size() == after.mean().size()) {
                    shifts.add(new FittedShift(
                            part,
                            column,
                            step.path("dims").valueStream().map(JsonNode::asInt).toList(),
                            VersionDiff.shift(before, after)));
                }
            }
        }
    }

    private static List<JsonNode> withoutStatistics(JsonNode document) {
        return document.path("steps")
                .valueStream()
                .<JsonNode>map(step -> ((ObjectNode) step.deepCopy()).without("statistics"))
                .toList();
    }

    private static List<List<@Nullable Double>> used(ColumnSummary summary, JsonNode step) {
        return switch (step.path("method").asString()) {
            case "mean_std" -> List.of(summary.mean(), summary.std());
            case "min_max" -> List.of(summary.min(), summary.max());
            default -> List.of(summary.q01(), summary.q99());
        };
    }
}
