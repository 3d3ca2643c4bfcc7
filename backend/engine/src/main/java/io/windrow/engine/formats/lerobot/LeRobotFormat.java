package io.windrow.engine.formats.lerobot;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.contract.Format;
import io.windrow.engine.formats.contract.Option;
import io.windrow.engine.formats.contract.Options;
import io.windrow.engine.formats.contract.Reading;
import io.windrow.engine.formats.contract.Rows;
import io.windrow.engine.formats.lerobot.folder.DatasetInfo;
import io.windrow.engine.formats.lerobot.folder.Findings;
import io.windrow.engine.formats.lerobot.folder.ImportOptions;
import io.windrow.engine.formats.lerobot.folder.Recording;
import io.windrow.engine.formats.lerobot.numbering.Numbering;
import io.windrow.engine.formats.lerobot.numbering.SourceAnnotations;
import io.windrow.engine.formats.lerobot.survey.Survey;
import io.windrow.engine.formats.lerobot.survey.SurveyedEpisode;
import io.windrow.engine.formats.lerobot.survey.TableLayout;
import io.windrow.engine.formats.lerobot.video.VideoSupply;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.job.Progress;
import io.windrow.engine.media.FrameReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * A LeRobot dataset, v2.0 to v3.0, as one row per frame. The source is read twice: first to find every
 * fault and to settle the columns, then to write.
 */
public final class LeRobotFormat implements Format {
    private final FrameReader media;

    public LeRobotFormat(FrameReader media) {
        this.media = media;
    }

    @Override
    public String name() {
        return "lerobot";
    }

    @Override
    public List<Option> options() {
        return ImportOptions.ALL;
    }

    @Override
    public void checkOptions(Options options) {
        var unused = ImportOptions.of(options);
    }

    @Override
    public boolean recognises(Source source, Options options) throws IOException {
        return source.exists(DatasetInfo.PATH);
    }

    @Override
    public boolean hasPreview() {
        return false;
    }

    /** Reads the metadata alone, which shows the cameras that have no videos. */
    @Override
    public void glance(Reading reading) throws IOException {
        ImportOptions options = ImportOptions.of(reading.options());
        Findings findings = new Findings(reading.source().name(), true);
        try {
            var unused = Recording.read(reading.source(), options, findings);
        } catch (WindrowException e) {
            reading.notes().warn(e.code().name(), e.detail());
        }
        findings.report(reading.notes()::warn);
    }

    @Override
    public Rows read(Reading reading) throws IOException {
        ImportOptions options = ImportOptions.of(reading.options());
        Findings findings = new Findings(reading.source().name(), options.skipFaults());
        Progress progress = reading.progress();
        VideoSupply videos = options.linksVideos() ? linking(reading) : new VideoSupply.Copying(reading.source());
        try {
            Recording recording = Recording.read(reading.source(), options, findings);
            SourceAnnotations annotations = SourceAnnotations.of(recording, progress);
            ExistingTable existing = ExistingTable.toAppendTo(reading, recording.tasks(), annotations);
            return existing == null
                    ? create(recording, videos, annotations, findings, progress)
                    : append(recording, videos, existing, findings, progress);
        } catch (IOException | RuntimeException e) {
            // A failed job shows the warnings too, since they often explain the failure. Otherwise the rows report
            // them.
            findings.report(progress);
            throw e;
        }
    }

    private static VideoSupply linking(Reading reading) throws IOException {
        if (reading.source().lastingLocation(DatasetInfo.PATH).isEmpty()) {
            throw ImportOptions.invalid(
                    ImportOptions.VIDEOS,
                    "is 'link', but the files of an upload or of the Hub do not stay. Link to a folder on the server or in S3, or leave the option out.");
        }
        return new VideoSupply.Linking(reading.source(), reading.target().links());
    }

    private Rows create(
            Recording recording,
            VideoSupply videos,
            SourceAnnotations annotations,
            Findings findings,
            Progress progress)
            throws IOException {
        List<SurveyedEpisode> episodes =
                new Survey(recording, videos, media, null, camera -> true, findings, progress).run();
        TableLayout layout = TableLayout.of(recording, episodes, findings);
        String robot = RobotDescription.of(recording, layout, annotations, findings);
        return new FrameRows(recording, videos, layout, robot, Numbering.asRecorded(), null, findings, progress);
    }

    private Rows append(
            Recording recording, VideoSupply videos, ExistingTable existing, Findings findings, Progress progress)
            throws IOException {
        existing.checkRate(recording.info().fps());
        List<SurveyedEpisode> episodes = new Survey(
                        recording,
                        videos,
                        media,
                        existing.annotations(),
                        camera -> !existing.ignoresRotation(camera, media),
                        findings,
                        progress)
                .run();
        TableLayout layout = episodes.isEmpty()
                ? new TableLayout(existing.snapshot().columns(), List.of(), Map.of())
                : TableLayout.of(recording, episodes, findings);
        existing.checkColumns(layout, findings);
        StoredEpisodes stored = StoredEpisodes.compare(existing, layout, media, progress);
        TableLayout added =
                new TableLayout(layout.columns(), stored.lacking(layout.episodes(), findings), layout.sizes());
        existing.checkFrameSizes(added.episodes());
        return new FrameRows(
                recording,
                videos,
                added,
                existing.robot().toString(),
                stored.numbering(),
                existing,
                findings,
                progress);
    }
}
