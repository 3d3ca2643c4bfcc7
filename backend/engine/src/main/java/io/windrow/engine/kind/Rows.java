package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.Effort;
import io.windrow.engine.batch.OutputColumn;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The rows that a version's samples are made of, each once and without padding. Statistics are taken over these. */
public interface Rows {
    /** Reads the named columns, or with null the keys and all columns. */
    BatchSource read(@Nullable List<String> columns);

    /** The samples' own rows. If they offer none, each sample counts as one row. */
    static Rows of(SampleSet samples) {
        return samples.rows().orElse(columns -> {
            List<String> all = samples.fields().stream().map(OutputField::name).toList();
            List<String> chosen = columns == null
                    ? all
                    : columns.stream()
                            .distinct()
                            .map(name -> SampleSet.requireColumn(name, all))
                            .toList();
            Effort effort = new Effort();
            return BatchSource.of(samples.count(), effort, (first, count) -> {
                List<OutputColumn> plan =
                        samples.read(LongStream.range(first, first + count).toArray(), effort);
                return chosen.stream().map(name -> plan.get(all.indexOf(name))).toList();
            });
        });
    }
}
