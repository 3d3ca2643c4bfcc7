package io.windrow.server.upkeep;

import io.windrow.engine.table.storage.FileTree;
import io.windrow.server.imports.Uploads;
import io.windrow.server.postgres.HomeDatabase;
import io.windrow.server.startup.Home;
import jakarta.persistence.EntityManager;
import java.io.IOException;
import java.util.Set;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Measures the database, and the parts of the home folder that no feature accounts for. */
@Component
class HomeSpace {
    private static final String DATABASE = "postgres";
    private static final Set<String> COUNTED_ELSEWHERE = Set.of("warehouse", "cache", "exports", DATABASE);

    private final FileTree home;
    private final EntityManager database;
    private final boolean isDatabaseExternal;

    HomeSpace(Home home, EntityManager database, Environment settings) {
        this.home = FileTree.of(home.folder());
        this.database = database;
        this.isDatabaseExternal = HomeDatabase.isExternal(settings);
    }

    /** The private cluster counts with its log, which takes most of a small one. */
    long databaseBytes() throws IOException {
        return isDatabaseExternal
                ? (Long) database.createNativeQuery("select pg_database_size(current_database())", Long.class)
                        .getSingleResult()
                : home.below(DATABASE).bytes();
    }

    long otherBytes() throws IOException {
        long bytes = -home.below(Uploads.FOLDER).bytes();
        for (String folder : home.folders()) {
            bytes += COUNTED_ELSEWHERE.contains(folder) ? 0 : home.below(folder).bytes();
        }
        return Math.max(0, bytes);
    }
}
