package io.windrow.engine.cache;

import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.nio.file.Path;

/** Removes scratch folders. */
public final class Folders {
    private Folders() {}

    /** Deletes a folder with all that is in it, if it exists. Links are not followed. */
    public static void delete(Path folder) throws IOException {
        FileTree.of(folder).delete();
    }
}
