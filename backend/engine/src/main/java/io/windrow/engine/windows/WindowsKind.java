package io.windrow.engine.windows;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.kind.Capability;
import io.windrow.engine.kind.Curator;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Kind;
import io.windrow.engine.kind.PinnedVersions;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.spec.Query;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.stats.Statistics;
import io.windrow.engine.table.Snapshots;
import io.windrow.engine.table.TableSnapshot;
import io.windrow.engine.transform.Fitter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Samples that are windows of consecutive rows within a group: frames of an episode, or readings of a series. */
public final class WindowsKind implements Kind<WindowsSpec> {
    private final Map<Integer, Rules<WindowsSpec>> rules;

    public WindowsKind(
            CacheFolder cache, ColumnCache columns, FrameReader frames, PinnedVersions versions, int maxOffsets) {
        FirstRules first = new FirstRules(
                new Stages(
                        cache,
                        columns,
                        frames,
                        new Fitting(
                                versions,
                                new Fitter(
                                        cache,
                                        columns,
                                        new Statistics(columns, cache, frames, Statistics.EXACT_ROWS)))),
                maxOffsets);
        TaskNumberingRules second = new TaskNumberingRules(first, cache);
        this.rules = Map.of(1, first, 2, second, 3, new DepthRules(second, cache, frames));
    }

    @Override
    public String name() {
        return "windows";
    }

    @Override
    public Class<WindowsSpec> specType() {
        return WindowsSpec.class;
    }

    @Override
    public List<TableSnapshot> resolve(WindowsSpec spec, SpecNode at, Snapshots snapshots) {
        return List.of(Query.resolve(spec.query(), at.field("query"), snapshots));
    }

    @Override
    public Map<Integer, Rules<WindowsSpec>> rules() {
        return rules;
    }

    @Override
    public Set<Capability> capabilities(Facts facts) {
        return Set.of(Capability.GROUPS, Capability.ROWS, Capability.ROW_INDEX, Capability.LOOKUP);
    }

    @Override
    public Optional<Curator<WindowsSpec>> curator() {
        return Optional.of(new WindowsCurator());
    }

    /** A version shows its spec in normal form, so a change may name either spelling of a field. */
    @Override
    public ObjectNode amend(ObjectNode spec, ObjectNode changes) {
        ObjectNode base = spec.deepCopy().removeNulls();
        if (base.has("tail")) {
            base.set("boundary", base.remove("tail"));
        }
        if (changes.has("tail")) {
            base.remove("boundary");
        }
        if (changes.has("frame_offsets") && !changes.hasNonNull("delta_timestamps")) {
            base.remove(List.of("delta_timestamps", "fps", "tolerance_s"));
        }
        if (changes.hasNonNull("delta_timestamps")) {
            base.remove("frame_offsets");
        }
        if (changes.path("window_size").isNull()) {
            base.remove("anchor_columns");
        }
        if (changes.path("freq").isNull()) {
            base.remove(List.of("timezone", "time_unit"));
        }
        return Kind.super.amend(base, changes);
    }
}
