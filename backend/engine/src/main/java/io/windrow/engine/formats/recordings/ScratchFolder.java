package io.windrow.engine.formats.recordings;

import io.windrow.engine.cache.Folders;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A temporary folder that is made when it is first needed, and deleted with its files when it is closed. */
final class ScratchFolder implements Closeable {
    private @Nullable Path folder;

    Path file(String name) throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("windrow-recording-");
        }
        return folder.resolve(name);
    }

    @Override
    public void close() throws IOException {
        if (folder != null) {
            Folders.delete(folder);
        }
    }
}
