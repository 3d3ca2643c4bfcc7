package io.windrow.engine.windows;

import io.windrow.engine.cache.CacheFolder;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Definition;
import io.windrow.engine.kind.Facts;
import io.windrow.engine.kind.Rules;
import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.spec.SpecRecords;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Rules 2: {@code task_index} follows a relabel of {@code task}. A spec with no such relabel is pinned under rules 1. */
record TaskNumberingRules(FirstRules first, CacheFolder cache) implements Rules<WindowsSpec> {
    @Override
    public Definition define(WindowsSpec written, SpecNode at, List<TableSnapshot> tables) {
        return define(first.check(written, at, tables));
    }

    Definition define(CheckedSpec spec) {
        TaskNumbers tasks = new TaskNumbers(spec);
        return new Definition() {
            @Override
            public JsonNode normalForm() {
                return SpecRecords.write(spec.normalForm());
            }

            @Override
            public OptionalInt sameAsRules() {
                return tasks.areNeeded() ? OptionalInt.empty() : OptionalInt.of(1);
            }

            @Override
            public Index build(@Nullable Facts pinned, Progress progress) {
                if (!tasks.areNeeded()) {
                    return first.stages().run(spec, spec.curation(), null, pinned, progress);
                }
                List<Long> numbers = pinned == null
                        ? tasks.find(cache, progress)
                        : Objects.requireNonNull(pinned.own(WindowsFacts.class).taskNumbers());
                return first.stages().run(spec, tasks.edits(numbers), numbers, pinned, progress);
            }
        };
    }
}
