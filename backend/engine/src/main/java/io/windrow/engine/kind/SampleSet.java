package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.batch.OutputColumn;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An index of samples: for any of them, what to read. It never changes, and any thread may use it. */
public interface SampleSet {
    /** The fact that gives each split's number of samples. */
    String SPLITS = "splits";

    long count();

    /** Covers the index's logical content, whatever its layout. */
    String digest();

    /** What the build learnt from the data and a manifest should keep. */
    JsonNode facts();

    List<OutputField> fields();

    /** Every column of the samples, without their index. */
    List<OutputColumn> read(long[] indices);

    /** The columns that say which samples these are. */
    List<OutputColumn> keys(long[] indices);

    /** Each row that the samples are made of, once and with no padding; by default with the keys and all columns. */
    BatchSource rows(@Nullable List<String> columns);

    RowIndex rowIndex();

    /** One row per group: its key, its size and where its samples are. */
    BatchSource groups();

    /** Source rows by key. */
    BatchSource lookup(List<JsonNode> keys, @Nullable List<String> columns);
}
