package io.windrow.server.backup;

import java.util.Collections;
import java.util.List;

/** Tells a backup or a restore from a start. It uses no library, since a start would first have to search the jar for it. */
public final class BackupWords {
    private BackupWords() {}

    public static boolean areIn(String... arguments) {
        return !Collections.disjoint(List.of(arguments), List.of("backup", "restore"));
    }
}
