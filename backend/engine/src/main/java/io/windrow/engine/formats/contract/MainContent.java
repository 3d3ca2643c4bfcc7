package io.windrow.engine.formats.contract;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a folder of episodes from a folder of something else that has one such file in it. */
public final class MainContent {
    /** What recorders leave beside their files: notes, journals, and films of the episodes. */
    private static final Set<String> COMPANIONS =
            Set.of("mp4", "avi", "gif", "png", "jpg", "yaml", "msg", "db3-wal", "db3-shm");

    private MainContent() {}

    /** Whether these files are most of the source's data. */
    public static boolean is(Source source, List<SourceFile> own) throws IOException {
        return !own.isEmpty()
                && 2 * bytes(own.stream())
                        >= bytes(source.files().stream().filter(file -> !COMPANIONS.contains(file.extension())));
    }

    private static long bytes(Stream<SourceFile> files) {
        return files.mapToLong(SourceFile::bytes).sum();
    }
}
