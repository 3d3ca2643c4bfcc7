package io.windrow.engine.search;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.kind.RowIndex;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a version must offer to be searched. */
public interface Searchable {
    /** Each of the version's rows once, with the named columns. Null gives the keys and all columns. */
    BatchSource rows(@Nullable List<String> columns);

    /** Looks up and filters those rows by their positions. */
    RowIndex rowIndex();
}
