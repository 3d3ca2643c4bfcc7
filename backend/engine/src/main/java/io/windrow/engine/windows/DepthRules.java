package io.windrow.engine.windows;

import io.windrow.engine.batch.Depths;
import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Rules 3: a camera of depth is served with its values, where earlier rules make RGB of it. A spec with none is pinned under those. */
record DepthRules(TaskNumberingRules earlier, CacheFolder cache, FrameReader frames) implements Rules<WindowsSpec> {
    @Override
    public Definition define(WindowsSpec written, SpecNode at, List<TableSnapshot> tables) {
        CheckedSpec spec =
                earlier.first().check(written, at, tables, (table, camera) -> Depths.of(table, camera, cache, frames));
        Definition rest = earlier.define(spec);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return rest.normalForm();
            }

            @Override
            public OptionalInt sameAsRules() {
                return spec.servesDepth()
                        ? OptionalInt.empty()
                        : OptionalInt.of(rest.sameAsRules().orElse(2));
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                return rest.build(pinned, progress);
            }
        };
    }
}
