package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.options.Options;

/** The Paimon catalog that holds every table. */
public final class Warehouse implements AutoCloseable {
    /** Set on a table that an import created, to the job's id. Such a table is hidden until its first snapshot. */
    static final String CREATED_BY_OPTION = "windrow.created-by";

    /** Holds a robot table's {@code fps}, {@code robot_type} and {@code features} as one JSON object. */
    public static final String ROBOT_OPTION = "windrow.robot";

    private final Catalog catalog;

    /** @param catalogOptions Paimon's own catalog options, such as {@code warehouse} */
    public Warehouse(Map<String, String> catalogOptions) {
        Options options = Options.fromMap(catalogOptions);
        // A cached table or snapshot would hide another engine's rollback or drop.
        options.set("cache-enabled", "false");
        this.catalog = CatalogFactory.createCatalog(CatalogContext.create(options));
    }

    Catalog catalog() {
        return catalog;
    }

    @Override
    public void close() {
        try {
            catalog.close();
        } catch (Exception e) {
            throw WindrowException.from(e, "closing the catalog");
        }
    }
}
