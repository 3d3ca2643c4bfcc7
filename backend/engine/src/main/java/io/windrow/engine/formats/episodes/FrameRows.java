package io.windrow.engine.formats.episodes;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Damage;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.contract.WrongGuess;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Remarks;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.Pictures;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.value.Wording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * A row for each step of a source's episodes. The columns are guessed from the first episode, so that a large source is
 * read once. If a later episode needs others, the import starts again with a survey of all.
 */
final class FrameRows implements Rows {
    private static final EpisodeCells.PictureStore AS_PNG =
            (feature, step, rgb, size) -> Blob.fromData(Pictures.png(ByteBuffer.wrap(rgb), size));

    private final Reading reading;
    private final EpisodeOptions options;
    private final EpisodeOptions.@Nullable Video video;
    private final Survey survey;
    private final SoundEpisodes episodes;
    private final FrameReader media;
    private final FrameLayout layout;
    private final Episode first;
    private final Numbering numbering = new Numbering();
    private final @Nullable StoredFrames stored;
    private long taken;

    FrameRows(Reading reading, EpisodeOptions options, Survey survey, SoundEpisodes episodes, FrameReader media)
            throws IOException {
        this.reading = reading;
        this.options = options;
        this.video = reading.isPreview() ? null : options.video();
        this.survey = survey;
        this.episodes = episodes;
        this.media = media;
        Episode found = episodes.next(reading.mayGuess() ? survey::add : episode -> {});
        survey.warn(reading.notes());
        if (found == null || survey.features().isEmpty()) {
            throw nothingToImport(reading, episodes.remarks());
        }
        this.first = found;
        this.layout = new FrameLayout(survey.features(), options, video != null);
        this.stored = reading.target()
                .beforeAppend()
                .filter(contents -> !reading.isPreview())
                .map(contents -> new StoredFrames(contents, layout, numbering, reading, media))
                .orElse(null);
    }

    @Override
    public List<Column> columns() {
        return layout.columns();
    }

    @Override
    public Map<String, String> tableOptions() {
        return Map.of(Warehouse.ROBOT_OPTION, layout.robot());
    }

    @Override
    public List<String> indexedColumns() {
        return List.of(Keys.INDEX, Keys.EPISODE);
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        for (Episode episode = first; episode != null; episode = episodes.next(this::confirmGuess)) {
            var unused = episodes.passes(episode, sound -> take(sound, action));
        }
        if (taken == 0) {
            throw nothingToImport(reading, episodes.remarks());
        }
        survey.warn(reading.notes());
        survey.idleExclusions()
                .forEach(name -> reading.notes()
                        .warn(
                                "EXCLUSION_UNUSED",
                                "options.exclude names '%s', which the source lacks.".formatted(Wording.brief(name))));
        episodes.remarks().forEach(reading.notes()::warn);
    }

    private void confirmGuess(Episode episode) throws IOException {
        if (reading.mayGuess()) {
            survey.add(episode);
            if (!survey.features().equals(layout.features())) {
                throw new WrongGuess();
            }
        }
    }

    private void take(Episode episode, Consumer<InternalRow> action) throws IOException {
        EpisodeCells cells = new EpisodeCells(episode, layout, reading, media, episodes.remarks());
        try (EpisodeVideos videos = video == null ? null : new EpisodeVideos(video, options.fps())) {
            // Rows cannot be taken back, so whatever decides if or how they are written needs a pass of its own.
            boolean isReadTwice = options.skipsDamage() || stored != null || videos != null;
            Optional<Long> known = isReadTwice ? rehearse(episode, cells, videos) : Optional.empty();
            taken++;
            if (known.isPresent()) {
                episodes.remarks()
                        .add(
                                "EPISODES_ALREADY_PRESENT",
                                "Episodes that the table already has are left out.",
                                "%s, which is its episode %d".formatted(episode.place(), known.get()));
                return;
            }
            try {
                write(episode, cells, videos == null ? AS_PNG : videos::frame, action);
            } catch (Damage e) {
                throw isReadTwice
                        ? Source.invalid("%s changed during the import. Import again when the recording has stopped."
                                .formatted(episode.place()))
                        : e;
            }
        }
    }

    /** Reads all of an episode, and encodes its videos. Gives its number if the table has it already. */
    private Optional<Long> rehearse(Episode episode, EpisodeCells cells, @Nullable EpisodeVideos videos)
            throws IOException {
        StoredFrames.Identity identity = stored == null ? null : stored.newIdentity();
        EpisodeCells.PictureStore firstOnly =
                (feature, step, rgb, size) -> step == 0 ? AS_PNG.store(feature, step, rgb, size) : null;
        GenericRow row = new GenericRow(layout.features().size());
        for (long step = 0; step < episode.length(); step++) {
            cells.read(step, row, videos == null ? firstOnly : videos::add);
            if (identity != null) {
                identity.add(row::getField);
            }
        }
        return stored == null || identity == null ? Optional.empty() : stored.find(identity);
    }

    private void write(
            Episode episode, EpisodeCells cells, EpisodeCells.PictureStore pictures, Consumer<InternalRow> action)
            throws IOException {
        numbering.startEpisode();
        for (long step = 0; step < episode.length(); step++) {
            GenericRow row = new GenericRow(layout.columns().size());
            cells.read(step, row, pictures);
            layout.number(row, step, numbering);
            action.accept(row);
        }
    }

    private static WindrowException nothingToImport(Reading reading, Remarks remarks) {
        List<String> reasons = new ArrayList<>(reading.notes().warnings());
        remarks.forEach((code, text) -> reasons.add(text));
        reasons.add("Name a source whose episodes have arrays with a value for each step.");
        return Source.invalid("'%s' has no episode that can be imported. %s"
                .formatted(reading.source().name(), String.join(" ", reasons)));
    }

    @Override
    public void close() throws IOException {
        episodes.close();
    }
}
