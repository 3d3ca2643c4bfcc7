package io.windrow.engine.table.upkeep;

import io.windrow.engine.table.TableTags;
import io.windrow.engine.table.catalog.LastingTags;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.apache.paimon.Snapshot;
import org.apache.paimon.table.FileStoreTable;

/**
 * Tags that keep a restore safe from Paimon's own clean-up. Paimon assumes that a file which left a table never
 * returns. When a snapshot expires or a tag is deleted, it therefore looks only at the neighbouring tags before it
 * deletes a file. A tag on each end of a restore makes sure that those neighbours have the restored files.
 */
public final class RestoreGuards {
    private static final String PREFIX = TableTags.RESERVED_PREFIX + "restore_";

    private RestoreGuards() {}

    public static void put(FileStoreTable table, Snapshot snapshot) {
        LastingTags.write(table, PREFIX + snapshot.id(), snapshot);
    }

    static boolean isGuard(String tag) {
        return tag.startsWith(PREFIX);
    }

    /** Finds the files that leave a table and then return. A guard is needed for as long as it has one of them. */
    static final class Returning {
        private final Set<String> returning = new HashSet<>();
        private final Set<String> seen = new HashSet<>();
        private Set<String> before = Set.of();

        /** Takes the files of the next snapshot that is kept. */
        void follow(Set<String> files) {
            for (String file : files) {
                if (!seen.add(file) && !before.contains(file)) {
                    returning.add(file);
                }
            }
            before = files;
        }

        boolean includesAny(Set<String> files) {
            return !Collections.disjoint(returning, files);
        }
    }
}
