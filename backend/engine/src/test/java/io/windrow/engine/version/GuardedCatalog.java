package io.windrow.engine.version;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.CatalogLoader;
import org.apache.paimon.catalog.FileSystemCatalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.catalog.TableQueryAuthResult;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.fs.Path;

/** Paimon's filesystem catalog, which also hands out row filters and column masks as a REST catalog does. */
public final class GuardedCatalog implements CatalogFactory {
    static final AtomicReference<TableQueryAuthResult> RULES = new AtomicReference<>();

    @Override
    public String identifier() {
        return "guarded";
    }

    @Override
    public Catalog create(FileIO files, Path warehouse, CatalogContext context) {
        return new FileSystemCatalog(files, warehouse, context) {
            @Override
            public TableQueryAuthResult authTableQuery(Identifier table, List<String> columns) {
                return RULES.get();
            }

            @Override
            public CatalogLoader catalogLoader() {
                return () -> create(files, warehouse, context);
            }
        };
    }
}
