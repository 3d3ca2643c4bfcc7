package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Remarks;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A source's episodes without the empty ones. Damage fails the import here, or is counted and passed over. */
final class SoundEpisodes implements Closeable {
    private final EpisodeCursor cursor;
    private final Reading reading;
    private final EpisodeOptions options;
    private final Remarks remarks = new Remarks();

    /** Work on an episode, which may find damage in it. */
    interface Check {
        void of(Episode episode) throws IOException;
    }

    SoundEpisodes(EpisodeCursor cursor, Reading reading, EpisodeOptions options) {
        this.cursor = cursor;
        this.reading = reading;
        this.options = options;
    }

    /** The next episode that passes the check, or null at the end. */
    @Nullable
    Episode next(Check check) throws IOException {
        while (true) {
            reading.progress().checkCancelled();
            try {
                cursor.report(reading.progress());
                Episode episode = cursor.next();
                if (episode == null || (episode.length() > 0 && passes(episode, check))) {
                    return episode;
                } else if (episode.length() == 0) {
                    remarks.add("EPISODES_EMPTY", "Episodes with no steps are left out.", episode.place());
                }
            } catch (Damage e) {
                pass(e);
            }
        }
    }

    boolean passes(Episode episode, Check check) throws IOException {
        try {
            check.of(episode);
            return true;
        } catch (Damage e) {
            pass(e.in(episode.place()));
            return false;
        }
    }

    private void pass(Damage damage) {
        if (!options.skipsDamage()) {
            throw Source.invalid(
                    ("'%s' cannot be imported. In %s. Replace the file with a sound copy. To go on without the damage,"
                                    + " set options.on_error to \"skip\", or name features in options.exclude.")
                            .formatted(reading.source().name(), damage.getMessage()));
        }
        remarks.add("EPISODES_SKIPPED", "What cannot be read is left out.", String.valueOf(damage.getMessage()));
    }

    Remarks remarks() {
        return remarks;
    }

    @Override
    public void close() throws IOException {
        cursor.close();
    }
}
