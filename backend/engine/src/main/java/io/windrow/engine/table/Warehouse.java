package io.windrow.engine.table;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.table.catalog.Tables;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.options.Options;

/** The Paimon catalog that holds every table. A process opens one and shares it between threads. */
public final class Warehouse implements AutoCloseable {

    /** Holds a robot table's {@code fps}, {@code robot_type} and {@code features} as one JSON object. */
    public static final String ROBOT_OPTION = "windrow.robot";

    private final Tables tables;
    private final VideoLinks links;

    /** Opens the catalog with Paimon's own catalog options, such as {@code warehouse}. */
    public Warehouse(Map<String, String> catalogOptions) {
        this(catalogOptions, location -> false);
    }

    /** The same, for a process that follows links to videos at the locations that {@code mayLink} accepts. */
    public Warehouse(Map<String, String> catalogOptions, Predicate<String> mayLink) {
        this.links = new VideoLinks(mayLink, Map.copyOf(catalogOptions));
        Options options = Options.fromMap(catalogOptions);
        // A cached table or snapshot would hide another engine's rollback or drop.
        options.set("cache-enabled", "false");
        if (catalogOptions.getOrDefault("uri", "").startsWith("jdbc:postgresql:")) {
            // PgBouncer before 1.21 loses named prepared statements. The timeout ends the wait for a database that
            // stops answering.
            Map.of("jdbc.prepareThreshold", "0", "jdbc.socketTimeout", "120")
                    .forEach((key, value) -> options.set(key, catalogOptions.getOrDefault(key, value)));
        }
        this.tables = new Tables(CatalogFactory.createCatalog(CatalogContext.create(options)));
    }

    /** Fails unless the catalog answers. */
    public void ping() {
        var unused = tables.databases();
    }

    public VideoLinks links() {
        return links;
    }

    Tables tables() {
        return tables;
    }

    @Override
    public void close() {
        try {
            tables.catalog().close();
        } catch (Exception e) {
            throw WindrowException.from(e, "closing the catalog");
        }
    }
}
