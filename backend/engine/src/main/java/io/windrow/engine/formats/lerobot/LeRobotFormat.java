package io.windrow.engine.formats.lerobot;

import io.windrow.engine.formats.Format;
import io.windrow.engine.formats.ImportContext;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.media.FrameReader;
import io.windrow.engine.table.TableWriter;
import io.windrow.engine.table.Warehouse;
import io.windrow.engine.table.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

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
    public Set<String> optionNames() {
        return ImportOptions.NAMES;
    }

    @Override
    public void checkOptions(Map<String, Object> options) {
        var unused = ImportOptions.of(options);
    }

    @Override
    public boolean recognises(Source source) throws IOException {
        return source.exists(DatasetInfo.PATH);
    }

    @Override
    public WriteResult importFrom(Source source, ImportContext context) throws IOException {
        ImportOptions options = ImportOptions.of(context.request().options());
        Findings findings = new Findings(source.name(), options.skipFaults());
        try {
            Recording recording = Recording.read(source, options, findings);
            ExistingTable existing = ExistingTable.toAppendTo(context);
            if (existing != null) {
                existing.checkRate(recording.info().fps());
            }
            List<SurveyedEpisode> episodes =
                    new Survey(recording, media, existing != null, findings, context.progress()).run();
            TableLayout layout = existing != null && episodes.isEmpty()
                    ? new TableLayout(existing.snapshot().columns(), List.of(), Map.of())
                    : TableLayout.of(recording, episodes, findings);
            if (existing == null) {
                return write(recording, layout, layout.episodes(), Numbering.asRecorded(), context);
            }
            existing.checkColumns(layout, findings);
            StoredEpisodes stored = StoredEpisodes.compare(existing.snapshot(), layout, media, context.progress());
            List<SurveyedEpisode> added = stored.lacking(layout.episodes(), findings);
            existing.checkFrameSizes(added);
            return write(recording, layout, added, stored.numbering(), context);
        } finally {
            findings.report(context.progress());
        }
    }

    private static WriteResult write(
            Recording recording,
            TableLayout layout,
            List<SurveyedEpisode> episodes,
            Numbering numbering,
            ImportContext context)
            throws IOException {
        Map<String, String> tableOptions =
                Map.of(Warehouse.ROBOT_OPTION, RobotDescription.of(recording.info(), layout));
        try (TableWriter table = context.openWriter(layout.columns(), tableOptions)) {
            new EpisodeWriter(recording, layout.columns(), numbering, table).write(episodes, context.progress());
            WriteResult result = context.commit(table);
            table.index(List.of(Keys.INDEX, Keys.EPISODE), context.progress());
            return result;
        }
    }
}
