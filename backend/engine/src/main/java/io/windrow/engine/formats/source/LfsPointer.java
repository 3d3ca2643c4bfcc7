package io.windrow.engine.formats.source;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The few lines of text that a clone without Git LFS has in place of a large file. */
final class LfsPointer {
    private static final byte[] START = "version https://git-lfs".getBytes(StandardCharsets.US_ASCII);

    private LfsPointer() {}

    static void refuse(Path file, String name) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            if (Arrays.equals(in.readNBytes(START.length), START)) {
                throw Source.invalid(
                        "'%s' is a Git LFS pointer, not the file itself. Run `git lfs pull` in its repository."
                                .formatted(name));
            }
        }
    }
}
