package io.windrow.engine.formats.episodes;

import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.media.FrameReader;
import java.io.IOException;
import java.util.List;

/**
 * A format whose files hold episodes of arrays. It only finds the episodes. This class turns them into a table of
 * frames, with cameras, numbering, appends and options that are the same for every such format.
 */
public abstract class EpisodeFormat implements Format {
    private final FrameReader media;

    protected EpisodeFormat(FrameReader media) {
        this.media = media;
    }

    /** Starts at the first episode. It is called a second time if the first episode does not show all the columns. */
    protected abstract EpisodeCursor episodes(Reading reading) throws IOException;

    @Override
    public final List<Option> options() {
        return EpisodeOptions.ALL;
    }

    @Override
    public final void checkOptions(Options options) {
        var unused = EpisodeOptions.of(options);
    }

    @Override
    public final Rows read(Reading reading) throws IOException {
        EpisodeOptions options = EpisodeOptions.of(reading.options());
        Survey survey = new Survey(reading, options, media);
        if (!reading.mayGuess()) {
            try (SoundEpisodes all = new SoundEpisodes(episodes(reading), reading, options)) {
                while (all.next(survey::add) != null && !(reading.isPreview() && survey.episodes() > 2)) {
                    reading.progress().checkCancelled();
                }
            }
        }
        SoundEpisodes episodes = new SoundEpisodes(episodes(reading), reading, options);
        try {
            return new FrameRows(reading, options, survey, episodes, media);
        } catch (IOException | RuntimeException e) {
            episodes.close();
            throw e;
        }
    }
}
