package io.windrow.engine.formats.hdf5;

import io.windrow.engine.formats.contract.MainContent;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.EpisodeFormat;
import io.windrow.engine.formats.episodes.FileEpisodes;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Episodes in HDF5 files. */
public final class Hdf5Format extends EpisodeFormat {
    private static final Set<String> EXTENSIONS = Set.of("hdf5", "h5", "hdf");

    private static final byte[] SIGNATURE = {(byte) 0x89, 'H', 'D', 'F', '\r', '\n', 0x1A, '\n'};

    public Hdf5Format(FrameReader media) {
        super(media);
    }

    @Override
    public String name() {
        return "hdf5";
    }

    /** Notes beside the episodes do not make a folder CSV, and a model's weights beside CSV files do not make it HDF5. */
    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        return MainContent.is(source, files(source, false));
    }

    @Override
    protected EpisodeCursor episodes(Reading reading) throws IOException {
        List<SourceFile> files = files(reading.source(), true);
        if (files.isEmpty()) {
            throw Source.invalid("'%s' has no HDF5 file. Name one, or a folder of .hdf5 or .h5 files."
                    .formatted(reading.source().name()));
        }
        List<String> others = reading.source().files().stream()
                .filter(file -> !EXTENSIONS.contains(file.extension()))
                .map(SourceFile::path)
                .toList();
        if (!others.isEmpty() && reading.source().files().size() > 1) {
            reading.notes()
                    .warn(
                            "FILES_LEFT_OUT",
                            "Files that are not HDF5 are left out: %s.".formatted(Wording.names(others)));
        }
        return new FileEpisodes(reading.source(), files, Hdf5Episodes::new);
    }

    private static List<SourceFile> files(Source source, boolean isExpected) throws IOException {
        List<SourceFile> all = source.files();
        if (all.size() == 1 && (isExpected || (source.canPeek() && hasSignature(source, all.get(0))))) {
            return all;
        }
        return all.stream()
                .filter(file -> EXTENSIONS.contains(file.extension()))
                .toList();
    }

    private static boolean hasSignature(Source source, SourceFile file) throws IOException {
        try (InputStream start = source.peek(file.path())) {
            return Arrays.equals(start.readNBytes(SIGNATURE.length), SIGNATURE);
        }
    }
}
