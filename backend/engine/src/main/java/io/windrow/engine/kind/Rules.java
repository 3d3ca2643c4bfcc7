package io.windrow.engine.kind;

import io.windrow.engine.spec.SpecNode;
import io.windrow.engine.table.TableSnapshot;
import java.util.List;

/** One edition of a kind's rules for turning a spec into samples. Once released, what it gives never changes. */
public interface Rules<S> {
    /**
     * Checks a spec, in itself and against its tables' schemas, without reading rows. Faults are noted on {@code at}. The
     * engine throws them after this returns, and {@link SpecNode#check} throws them sooner.
     *
     * @param tables those that {@link Kind#resolve} found, in the same order
     */
    Definition define(S spec, SpecNode at, List<TableSnapshot> tables);
}
