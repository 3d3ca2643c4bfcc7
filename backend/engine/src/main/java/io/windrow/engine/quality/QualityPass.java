package io.windrow.engine.quality;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.cache.ColumnCache;
import io.windrow.engine.job.Progress;
import io.windrow.engine.kind.Group;
import io.windrow.engine.media.FrameReader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Runs every check in one pass over a version's rows. Memory holds one group, and a few numbers about each. */
public final class QualityPass {
    private static final int LONGEST_STRETCH = 20_000;

    private final ColumnCache cache;
    private final FrameReader frames;

    public QualityPass(ColumnCache cache, FrameReader frames) {
        this.cache = cache;
        this.frames = frames;
    }

    /**
     * Checks a version. {@code groupRows} lists its groups, and {@code rowsOf} reads its rows with the named columns,
     * or with all for null.
     */
    public QualityReport run(
            BatchSource groupRows,
            Function<@Nullable List<String>, BatchSource> rowsOf,
            Thresholds asked,
            Progress progress) {
        Thresholds thresholds = asked.settled();
        List<Group> groups = Group.list(groupRows, cache);
        Episodes episodes = new Episodes(rowsOf, cache, frames);
        List<Check> checks = new ArrayList<>(List.of(
                new TimeCheck(Episodes.TIME),
                new ValueCheck(),
                new FrozenSignalCheck(),
                new JumpCheck(),
                new LengthCheck(groups),
                new PauseCheck(groups, thresholds),
                new DuplicateCheck()));
        episodes.cameras().forEach(camera -> checks.add(new CameraCheck(camera)));

        List<QualityReport.GroupMeasures> measured = new ArrayList<>();
        Map<JsonNode, Integer> order = new HashMap<>();
        for (Group group : groups) {
            QualityReport.GroupMeasures measures = new QualityReport.GroupMeasures(group.key(), new LinkedHashMap<>());
            measures.put("rows", (double) group.rows());
            for (long done = 0; done < group.rows(); done += LONGEST_STRETCH) {
                progress.checkCancelled();
                long rows = Math.min(LONGEST_STRETCH, group.rows() - done);
                Episode episode = episodes.next(group.slice(done, rows), rows == group.rows());
                checks.forEach(check -> check.observe(episode, measures));
            }
            order.put(group.key(), measured.size());
            measured.add(measures);
            progress.report(measured.size(), groups.size(), "groups");
        }
        List<Finding> findings = checks.stream()
                .flatMap(check -> check.judge(thresholds))
                .sorted(Comparator.comparing(finding -> order.getOrDefault(finding.group(), -1)))
                .toList();
        return new QualityReport(thresholds, findings, measured);
    }
}
