package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import io.windrow.engine.job.Progress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The episodes of several files, one file after another. Only one is open, or downloaded, at a time. */
public final class FileEpisodes implements EpisodeCursor {
    private final Source source;
    private final List<SourceFile> files;
    private final Opener opener;
    private int done;
    private @Nullable EpisodeCursor open;

    /** Opens the episodes of one file. */
    public interface Opener {
        EpisodeCursor open(SourceFile file, Path local) throws IOException;
    }

    public FileEpisodes(Source source, List<SourceFile> files, Opener opener) {
        this.source = source;
        this.files = files;
        this.opener = opener;
    }

    @Override
    public @Nullable Episode next() throws IOException {
        while (done < files.size()) {
            SourceFile file = files.get(done);
            if (open == null) {
                try {
                    open = opener.open(file, source.fetch(file.path()));
                } catch (Damage e) {
                    finish(file);
                    throw e.in("'" + file.path() + "'");
                }
            }
            Episode episode = open.next();
            if (episode != null) {
                return episode;
            }
            finish(file);
        }
        return null;
    }

    private void finish(SourceFile file) throws IOException {
        close();
        done++;
        source.release(file.path());
    }

    @Override
    public void report(Progress progress) {
        if (files.size() == 1 && open != null) {
            open.report(progress);
        } else {
            progress.report(done, files.size(), "files");
        }
    }

    @Override
    public void close() throws IOException {
        if (open != null) {
            open.close();
            open = null;
        }
    }
}
