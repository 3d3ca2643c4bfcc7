package io.windrow.server.exports;

import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import org.springframework.core.io.AbstractResource;

/** An exported file as a Spring resource, so that range requests work. */
final class StoredFile extends AbstractResource {
    private final FileTree folder;
    private final FileTree.Entry file;

    private StoredFile(FileTree folder, FileTree.Entry file) {
        this.folder = folder;
        this.file = file;
    }

    static Optional<StoredFile> find(FileTree folder, String path) throws IOException {
        return Sources.isPlainPath(path)
                ? folder.file(path).map(file -> new StoredFile(folder, file))
                : Optional.empty();
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return folder.open(file.path());
    }

    @Override
    public long contentLength() {
        return file.bytes();
    }

    @Override
    public String getFilename() {
        return file.path().substring(file.path().lastIndexOf('/') + 1);
    }

    @Override
    public String getDescription() {
        return file.path();
    }
}
