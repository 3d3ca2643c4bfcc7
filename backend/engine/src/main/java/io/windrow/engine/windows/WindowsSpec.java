package io.windrow.engine.windows;

import io.windrow.engine.curation.Curation;
import io.windrow.engine.spec.Doc;
import io.windrow.engine.spec.OneOrMany;
import io.windrow.engine.spec.Range;
import io.windrow.engine.spec.SplitsSpec;
import io.windrow.engine.spec.TableQuery;
import io.windrow.engine.streams.align.AlignSpec;
import io.windrow.engine.transform.TransformSpec;
import io.windrow.engine.value.EpochUnit;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A {@code windows} spec, as it is written. docs/windows.md explains each field. The normal form has the fields in this
 * order and fingerprints cover it, so existing fields are never moved.
 */
@Doc("Kind `windows`. A sample is rows at fixed offsets from an anchor row, within one group.")
public record WindowsSpec(
        TableQuery query,
        @Nullable AlignSpec align,

        @Doc(
                name = "GroupKey",
                value = "One column, several, or none for all rows as one group; by default episode_index.")
        @Nullable
        @OneOrMany
        List<String> groupKey,

        @Doc("By default frame_index") @Nullable String orderKey,

        @Doc("The period between rows, such as D or Q, when the order key is a time") @Nullable
        String freq,

        @Doc(
                "The IANA zone whose calendar periods of D or longer follow; by default the one that the file declared, else UTC")
        @Nullable
        String timezone,

        @Doc(name = "EpochUnit", value = "What an integer time counts since 1970.") @Nullable
        EpochUnit timeUnit,

        @Nullable Gaps gaps,
        @Doc("By default all but the keys") @Nullable List<String> columns,

        @Doc("Column to its offsets from the anchor") @Nullable
        Map<String, List<@Range(min = -Integer.MAX_VALUE) Integer>> frameOffsets,

        @Doc("The same in seconds; needs fps") @Nullable Map<String, List<Double>> deltaTimestamps,
        @Nullable Double fps,
        @Nullable Double toleranceS,

        @Doc("Offsets 0 to size-1 for all but anchor_columns") @Nullable @Range(min = 1)
        BigInteger windowSize,

        @Nullable List<String> anchorColumns,
        @Nullable @Range(min = 1) Integer stride,
        @Nullable Boundary boundary,
        @Nullable Boundary tail,

        @Doc("Column to its value outside the group") @Nullable
        Map<String, JsonNode> padValues,

        @Doc("Column to what replaces a null") @Nullable Map<String, JsonNode> nullValues,
        @Nullable SkipAnchors skipAnchors,
        @Nullable List<@Range(min = 0) Long> anchorRowIds,

        @Doc("A SQL condition on the anchor's row") @Nullable
        String anchorWhere,

        @Doc("Cameras, and blob, binary or struct columns of image files, to their pixel settings") @Nullable
        Map<String, ImageSettings> images,

        @Nullable Curation curation,
        @Nullable SplitsSpec splits,
        @Doc("The one split to keep") @Nullable String split,

        @Doc("Applied in order to each window, after padding") @Nullable
        List<TransformSpec> transforms,

        @Doc("The id of a version with the same transforms, whose statistics are taken in place of a fit") @Nullable
        String statisticsFrom) {

    static final int LONGEST_SIDE = 8192;

    @Doc("How many rows at each end of a group are no anchors.")
    public record SkipAnchors(
            @Nullable @Range(min = 0) Integer head,
            @Nullable @Range(min = 0) Integer tail) {}

    public record ImageSettings(
            @Doc("top, left, height, width") @Nullable @Range(min = 4, max = 4)
            List<@Range(min = 0, max = LONGEST_SIDE) Integer> crop,

            @Doc("height, width") @Nullable @Range(min = 2, max = 2)
            List<@Range(min = 1, max = LONGEST_SIDE) Integer> resize,

            @Doc("The resize filter, as a version names it") @Nullable
            String filter) {

        static final ImageSettings NONE = new ImageSettings(null, null, null);
    }
}
