package io.windrow.engine.formats.lerobot;

import io.windrow.engine.formats.episodes.ValuesDigest;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Tasks;
import io.windrow.engine.formats.lerobot.numbering.AnnotationMapping;
import io.windrow.engine.formats.lerobot.numbering.Numbering;
import io.windrow.engine.formats.lerobot.survey.SurveyedEpisode;
import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.formats.lerobot.video.FramesDigest;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.media.FrameRef;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.RowCursor;
import io.windrow.engine.table.Scan;
import io.windrow.engine.table.TableSnapshot;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** Scans the table before an append, to find which of the source's episodes it already has, and its highest numbers. */
final class StoredEpisodes {
    private final TableSnapshot table;
    private final AnnotationMapping annotations;
    private final FrameReader media;
    private final List<Column> values = new ArrayList<>();
    private final List<String> cameras = new ArrayList<>();
    private final Set<String> offeredValues = new HashSet<>();
    private final Map<SurveyedEpisode.Identity, Long> numberByIdentity = new HashMap<>();
    private final Numbering numbering = Numbering.continuing();

    private StoredEpisodes(ExistingTable existing, TableLayout offered, FrameReader media) {
        this.table = existing.snapshot();
        this.annotations = existing.annotations();
        this.media = media;
        offered.episodes()
                .forEach(episode -> offeredValues.add(identityOf(episode).values()));
        // Columns that the source lacks say nothing about whether an episode is the same.
        for (String name :
                new TreeSet<>(offered.columns().stream().map(Column::name).toList())) {
            if (table.column(name).content() == Column.Content.VIDEO) {
                cameras.add(name);
            } else if (!Keys.RENUMBERED.contains(name)) {
                values.add(table.column(name));
            }
        }
    }

    static StoredEpisodes compare(ExistingTable table, TableLayout offered, FrameReader media, Progress progress)
            throws IOException {
        StoredEpisodes stored = new StoredEpisodes(table, offered, media);
        stored.scan(progress);
        stored.annotations.reserveIn(stored.numbering);
        return stored;
    }

    Numbering numbering() {
        return numbering;
    }

    List<SurveyedEpisode> lacking(List<SurveyedEpisode> offered, Findings findings) {
        List<SurveyedEpisode> lacking = new ArrayList<>();
        for (SurveyedEpisode episode : offered) {
            Long number = numberByIdentity.get(identityOf(episode));
            if (number == null) {
                lacking.add(episode);
            } else {
                findings.warn(
                        "EPISODES_ALREADY_PRESENT",
                        "Episodes that the table already has are left out.",
                        episode.number(),
                        "it is the table's episode %d.".formatted(number));
            }
        }
        return lacking;
    }

    private void scan(Progress progress) throws IOException {
        List<String> names = new ArrayList<>(values.stream().map(Column::name).toList());
        names.addAll(cameras);
        names.addAll(Keys.RENUMBERED);
        Map<String, InternalRow.FieldGetter> getters = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            getters.put(
                    names.get(i),
                    InternalRow.createFieldGetter(table.column(names.get(i)).type(), i));
        }
        try (RowCursor rows = table.scan(Scan.of(names)).reportingTo(progress)) {
            Function<String, @Nullable Object> field =
                    name -> Objects.requireNonNull(getters.get(name)).getFieldOrNull(rows.row());
            Run run = new Run(-1);
            while (rows.next()) {
                long episode = number(field.apply(Keys.EPISODE));
                if (episode != run.episode) {
                    run.finish();
                    progress.checkCancelled();
                    run = new Run(episode);
                }
                run.add(field);
            }
            run.finish();
        }
    }

    private static long number(@Nullable Object value) {
        return Objects.requireNonNullElse(Keys.wholeNumber(value), -1L);
    }

    private static SurveyedEpisode.Identity identityOf(SurveyedEpisode episode) {
        return Objects.requireNonNull(episode.identity());
    }

    /** The rows of one episode, which an import wrote one after another. */
    private final class Run {
        private final long episode;
        private final ValuesDigest digest = new ValuesDigest();
        private final SortedMap<String, List<FrameRef>> framesByCamera = new TreeMap<>();

        Run(long episode) {
            this.episode = episode;
        }

        void add(Function<String, @Nullable Object> field) {
            Object text = field.apply(Keys.TASK);
            Tasks.Task task = new Tasks.Task(
                    Keys.wholeNumber(field.apply(Keys.TASK_INDEX)), text == null ? null : text.toString());
            numbering.follow(episode, number(field.apply(Keys.INDEX)), task);
            values.forEach(column -> annotations.digestStored(digest, column, field.apply(column.name())));
            for (String camera : cameras) {
                if (field.apply(camera) instanceof Blob frame) {
                    framesByCamera
                            .computeIfAbsent(camera, unused -> new ArrayList<>())
                            .add(table.blobs().frame(frame));
                }
            }
        }

        /** Videos are read only for an episode whose values the source has too. */
        void finish() throws IOException {
            String valuesHex = digest.hex();
            if (!offeredValues.contains(valuesHex)) {
                return;
            }
            try (FramesDigest frames = new FramesDigest()) {
                for (List<FrameRef> ofCamera : framesByCamera.values()) {
                    for (FrameRef frame : ofCamera) {
                        frames.add(frame.source(), media.index(frame.source()), frame.ordinal());
                    }
                }
                numberByIdentity.putIfAbsent(new SurveyedEpisode.Identity(valuesHex, frames.hex()), episode);
            }
        }
    }
}
