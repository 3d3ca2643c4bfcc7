package io.windrow.engine.formats.lerobot.survey;

import io.windrow.engine.formats.lerobot.folder.Episode;
import io.windrow.engine.formats.lerobot.video.Footage;
import io.windrow.engine.media.Depth;
import io.windrow.engine.media.FrameSize;
import io.windrow.engine.table.Column;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An episode that can be served, and all that writing it needs besides its files.
 *
 * @param firstRow where its rows start in its data file
 * @param identity taken only for an append
 */
public record SurveyedEpisode(
        Episode episode,
        String dataPath,
        long firstRow,
        int rows,
        Contents contents,
        Map<String, Footage> footage,
        @Nullable Identity identity) {
    public long number() {
        return episode.number();
    }

    /**
     * What an episode's rows look like. Most episodes share one.
     *
     * @param columns its features and its timestamp
     * @param shapes the shapes of the tensors that have values
     * @param sizes the size of each camera's first picture
     * @param depths the cameras whose first image is depth
     */
    public record Contents(
            List<Column> columns,
            Map<String, List<Integer>> shapes,
            Map<String, FrameSize> sizes,
            Map<String, Depth> depths) {}

    /** Episodes of equal identities are the same, whatever their numbers. */
    public record Identity(String values, String frames) {}
}
