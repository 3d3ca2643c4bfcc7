package io.windrow.engine.formats.zarr;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.episodes.EpisodeCursor;
import io.windrow.engine.formats.episodes.EpisodeFormat;
import io.windrow.engine.formats.episodes.FileEpisodes;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.media.FrameReader;
import java.io.IOException;
import java.util.List;

/** Replay buffers: the arrays below {@code data} have all steps, and {@code meta/episode_ends} divides them. */
public final class ZarrFormat extends EpisodeFormat {
    public ZarrFormat(FrameReader media) {
        super(media);
    }

    @Override
    public String name() {
        return "zarr";
    }

    /** Any folder of zarr arrays counts, so that its {@code zarr.json} files are never imported as rows. */
    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        return source.exists(".zgroup")
                || source.exists("zarr.json")
                || !buffers(source, false).isEmpty()
                || isZippedBuffer(source);
    }

    @Override
    protected EpisodeCursor episodes(Reading reading) throws IOException {
        Source source = reading.source();
        List<SourceFile> buffers = buffers(source, true);
        if (buffers.isEmpty()) {
            throw Source.invalid(
                    "'%s' has no array meta/episode_ends, which says where each episode ends. Name a whole replay buffer, with its hidden .zarray files."
                            .formatted(source.name()));
        }
        return new FileEpisodes(source, buffers, (file, local) -> {
            Store store = file.extension().equals("zip") ? Store.zip(local) : Store.folder(source);
            try {
                return new ReplayBuffer(store, file, reading.notes());
            } catch (IOException | RuntimeException e) {
                store.close();
                throw e;
            }
        });
    }

    /** A zip of another name is looked into only if that needs no download. */
    private static boolean isZippedBuffer(Source source) throws IOException {
        List<SourceFile> zips = source.isLocal() ? buffers(source, true) : List.of();
        if (zips.isEmpty()) {
            return false;
        }
        try (Store zip = Store.zip(source.fetch(zips.get(0).path()))) {
            return zip.sizes().keySet().stream().anyMatch(path -> ReplayBuffer.rootOf(path) != null);
        } catch (Damage e) {
            return false;
        }
    }

    /** For each buffer, its zip or the metadata of its episodes' ends. */
    private static List<SourceFile> buffers(Source source, boolean takesAnyLoneZip) throws IOException {
        List<SourceFile> files = source.files();
        List<SourceFile> folders = files.stream()
                .filter(file -> ReplayBuffer.rootOf(file.path()) != null)
                .toList();
        // A zip beside its unpacked folder is the same buffer again.
        return !folders.isEmpty()
                ? folders
                : files.stream()
                        .filter(file -> file.extension().equals("zip")
                                && ((takesAnyLoneZip && files.size() == 1)
                                        || file.name().endsWith(".zarr.zip")))
                        .toList();
    }
}
