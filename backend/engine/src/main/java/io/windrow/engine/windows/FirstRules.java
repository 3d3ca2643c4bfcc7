package io.windrow.engine.windows;

import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Rules 1: a relabel changes only the column that it names. */
record FirstRules(Stages stages, int maxOffsets) implements Rules<WindowsSpec> {
    CheckedSpec check(WindowsSpec spec, SpecNode at, List<TableSnapshot> tables) {
        return check(spec, at, tables, SpecChecker.DepthFinder.NONE);
    }

    CheckedSpec check(WindowsSpec spec, SpecNode at, List<TableSnapshot> tables, SpecChecker.DepthFinder depths) {
        CheckedSpec checked = new SpecChecker(spec, at, tables.get(0), maxOffsets, stages.cache(), depths).check();
        stages.fitting().checkLender(checked, at.field("statistics_from"));
        return checked;
    }

    @Override
    public Definition define(WindowsSpec written, SpecNode at, List<TableSnapshot> tables) {
        CheckedSpec spec = check(written, at, tables);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return SpecRecords.write(spec.normalForm());
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                return stages.run(spec, spec.curation(), null, pinned, progress);
            }
        };
    }
}
