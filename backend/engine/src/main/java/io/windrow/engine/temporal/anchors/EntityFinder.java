package io.windrow.engine.temporal.anchors;

import io.windrow.engine.temporal.scalars.Fault;
import io.windrow.engine.temporal.tables.IndexedTables;
import io.windrow.engine.temporal.tables.KeyFinder;
import io.windrow.engine.value.Wording;
import java.util.function.Supplier;
import org.apache.paimon.types.DataType;
import org.jspecify.annotations.Nullable;

/** Finds an anchor's entity by its key, and refuses one that is unknown or not yet available. It is not thread-safe. */
public final class EntityFinder {
    private final Selection spec;
    private final IndexedTables data;
    private final KeyFinder keys;

    public EntityFinder(Selection spec, IndexedTables data, DataType keyType) {
        this.spec = spec;
        this.data = data;
        this.keys = new KeyFinder(keyType, spec.entity().keyType(), data.index(spec.entity()));
    }

    /**
     * Returns the entity's row.
     *
     * @param place what an error calls the anchor
     */
    public int find(@Nullable Object key, long time, String pointer, Supplier<String> place) {
        int row = keys.find(key);
        if (row < 0) {
            throw Fault.UNKNOWN_ENTITY.inData(
                    pointer,
                    "%s names entity %s, which table '%s' lacks. Leave that anchor out."
                            .formatted(
                                    place.get(),
                                    Wording.brief(key),
                                    spec.entity().name()));
        }
        if (!spec.isEligible(data, row, time)) {
            throw Fault.INELIGIBLE_ENTITY.inData(
                    pointer,
                    "%s names entity %s of table '%s', which is not yet known or available at %s. Leave that anchor out, or give a later time."
                            .formatted(
                                    place.get(),
                                    Wording.brief(key),
                                    spec.entity().name(),
                                    data.ticks().instant(time)));
        }
        return row;
    }
}
