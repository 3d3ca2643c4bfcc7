package io.windrow.engine.formats.lerobot;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.RowProgress;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.lerobot.folder.DataFile;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.lerobot.folder.Tasks;
import io.windrow.engine.formats.lerobot.numbering.Numbering;
import io.windrow.engine.formats.lerobot.survey.SurveyedEpisode;
import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.formats.lerobot.video.Footage;
import io.windrow.engine.formats.lerobot.video.VideoSupply;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Handover;
import io.windrow.engine.job.Progress;
import io.windrow.engine.table.Column;
import io.windrow.engine.table.Keys;
import io.windrow.engine.table.VideoFile;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.convert.RowAdapter;
import io.windrow.engine.value.Sizes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.paimon.data.BinaryString;
import org.apache.paimon.data.Blob;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalRow;
import org.jspecify.annotations.Nullable;

/** The second pass over a dataset: a row for each frame of the surveyed episodes. It releases each file after its last use. */
final class FrameRows implements Rows {
    private final Recording recording;
    private final VideoSupply videos;
    private final TableLayout layout;
    private final String robot;
    private final Numbering numbering;
    private final @Nullable ExistingTable existing;
    private final Findings findings;
    private final Progress progress;
    private @Nullable DataFile file;

    /**
     * @param robot the table's {@link Warehouse#ROBOT_OPTION}
     * @param existing null unless the rows are appended
     */
    FrameRows(
            Recording recording,
            VideoSupply videos,
            TableLayout layout,
            String robot,
            Numbering numbering,
            @Nullable ExistingTable existing,
            Findings findings,
            Progress progress) {
        this.recording = recording;
        this.videos = videos;
        this.layout = layout;
        this.robot = robot;
        this.numbering = numbering;
        this.existing = existing;
        this.findings = findings;
        this.progress = progress;
    }

    @Override
    public List<Column> columns() {
        return layout.columns();
    }

    @Override
    public Map<String, String> tableOptions() {
        return Map.of(Warehouse.ROBOT_OPTION, robot);
    }

    @Override
    public List<String> indexedColumns() {
        return List.of(Keys.INDEX, Keys.EPISODE);
    }

    @Override
    public Map<String, String> changedOptions() {
        return existing == null
                ? Map.of()
                : existing.changedOptions(layout.episodes().isEmpty() ? List.of() : columns(), numbering, findings);
    }

    @Override
    public void close() {
        findings.report(progress);
    }

    @Override
    public void forEach(Consumer<InternalRow> action) throws IOException {
        List<SurveyedEpisode> episodes = layout.episodes();
        RowProgress rows = new RowProgress(
                progress, episodes.stream().mapToLong(SurveyedEpisode::rows).sum());
        Map<String, Long> lastUsers = new HashMap<>();
        episodes.forEach(episode -> paths(episode).forEach(path -> lastUsers.put(path, episode.number())));
        try (Handover<InternalRow> writer = new Handover<>(action)) {
            for (SurveyedEpisode episode : episodes) {
                read(episode, row -> {
                    writer.add(row, Sizes.of(row));
                    rows.addRow();
                });
                for (String path : paths(episode)) {
                    if (lastUsers.remove(path, episode.number())) {
                        // The writer copies a video as its rows come.
                        writer.finish();
                        recording.source().release(path);
                    }
                }
            }
            writer.finish();
        } finally {
            closeFile();
        }
    }

    private void read(SurveyedEpisode episode, Consumer<InternalRow> action) throws IOException {
        DataFile data = fileBefore(episode);
        List<Column> columns = new ArrayList<>(data.features());
        columns.add(data.timestampColumn());
        if (!columns.equals(episode.contents().columns())) {
            throw changed(episode);
        }
        columns.addAll(TableLayout.NUMBERS_AND_TASK);
        List<IntFunction<Blob>> cameras = new ArrayList<>();
        for (Map.Entry<String, Footage> camera : episode.footage().entrySet()) {
            columns.add(TableLayout.videoColumn(camera.getKey()));
            VideoFile video =
                    videos.stored(camera.getValue().path(), camera.getValue().needsMark());
            cameras.add(row -> video.frame(camera.getValue().frameOfRow().applyAsInt(row)));
        }
        UnaryOperator<InternalRow> adapter = RowAdapter.between(columns, layout.columns(), "the other episodes");
        long number = numbering.episode(episode.number());
        for (int position = 0; position < episode.rows(); position++) {
            if (!data.next()) {
                throw changed(episode);
            }
            GenericRow row = new GenericRow(columns.size());
            Tasks.Task task = recording.tasks().of(data, episode.episode());
            Long taskNumber = numbering.task(task);
            int field = 0;
            for (Column feature : data.features()) {
                Object value = existing == null
                        ? data.value(feature)
                        : existing.annotations().renumber(feature, data.value(feature), numbering);
                row.setField(field++, feature.isCamera() && value != null ? Blob.fromData((byte[]) value) : value);
            }
            row.setField(field++, data.timestamp(position));
            row.setField(field++, data.frame(position));
            row.setField(field++, number);
            row.setField(field++, numbering.index(data.integer(Keys.INDEX)));
            row.setField(field++, taskNumber);
            row.setField(field++, BinaryString.fromString(task.text()));
            for (IntFunction<Blob> camera : cameras) {
                row.setField(field++, camera.apply(position));
            }
            action.accept(adapter.apply(row));
        }
    }

    /** The episode's data file, with the episode's first row next. */
    private DataFile fileBefore(SurveyedEpisode episode) throws IOException {
        if (file == null || !file.path().equals(episode.dataPath()) || file.rowNumber() >= episode.firstRow()) {
            closeFile();
            file = recording.open(episode.dataPath());
        }
        while (file.rowNumber() + 1 < episode.firstRow()) {
            if (!file.next()) {
                throw changed(episode);
            }
        }
        return file;
    }

    private void closeFile() throws IOException {
        if (file != null) {
            file.close();
        }
    }

    private static List<String> paths(SurveyedEpisode episode) {
        return Stream.concat(
                        Stream.of(episode.dataPath()),
                        episode.footage().values().stream().map(Footage::path))
                .toList();
    }

    private static WindrowException changed(SurveyedEpisode episode) {
        return Source.invalid("'%s' changed during the import. Import again when the recording has stopped."
                .formatted(episode.dataPath()));
    }
}
