package io.windrow.engine.formats.source;

import io.windrow.engine.table.storage.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** An object, or all below a prefix, in a store such as S3. */
final class StoreSource extends RemoteSource {
    private final String name;
    private final FileTree folder;

    /** @param path below the root, or empty for all of it */
    StoreSource(String name, FileTree root, String path, Path scratch) throws IOException {
        super(scratch);
        this.name = name;
        Optional<FileTree.Entry> single = path.isEmpty() ? Optional.empty() : root.file(path);
        int slash = path.lastIndexOf('/') + 1;
        this.folder = root.below(single.isPresent() ? path.substring(0, slash) : path);
        List<FileTree.Entry> listed = single.isPresent()
                ? List.of(new FileTree.Entry(
                        path.substring(slash),
                        single.get().bytes(),
                        single.get().modified()))
                : folder.files();
        listed.forEach(this::list);
        if (files().isEmpty()) {
            throw Source.invalid("There is nothing at '%s'. Check the name.".formatted(name));
        }
    }

    private void list(FileTree.Entry file) {
        offer(new SourceFile(file.path(), file.bytes()), target -> {
            Optional<FileTree.Entry> before = folder.file(file.path());
            try (InputStream in = folder.open(file.path())) {
                Files.copy(in, target, StandardCopyOption.REPLACE_EXISTING);
            }
            // It came in ranges, which must all be of one object.
            if (Files.size(target) != file.bytes() || !folder.file(file.path()).equals(before)) {
                throw Source.invalid(
                        "'%s' of '%s' changed while it was read. Import again.".formatted(file.path(), name));
            }
        });
    }

    @Override
    public InputStream peek(String path) throws IOException {
        return folder.open(path);
    }

    @Override
    public Optional<String> lastingLocation(String path) throws IOException {
        if (!exists(path)) {
            throw Source.invalid("'%s' has no file '%s'. %s".formatted(name, path, fixForMissingFile()));
        }
        return Optional.of(name)
                .filter(source -> source.startsWith(S3Roots.SCHEME))
                .map(source -> StringUtils.appendIfMissing(source, "/") + path);
    }

    @Override
    public boolean canPeek() {
        return true;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    String fixForMissingFile() {
        return "Restore it and import again.";
    }
}
