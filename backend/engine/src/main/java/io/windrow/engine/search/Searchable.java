package io.windrow.engine.search;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.kind.RowIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A version as search sees it. */
public interface Searchable {
    /** Each row once; by default with the keys and all columns. */
    BatchSource rows(@Nullable List<String> columns);

    /** What can be asked about those rows, by their numbers. */
    RowIndex rowIndex();
}
