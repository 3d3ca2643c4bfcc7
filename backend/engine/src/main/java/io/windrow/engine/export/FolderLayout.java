package io.windrow.engine.export;

import io.windrow.engine.media.FrameRequest;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Where a LeRobot folder keeps its rows, its videos and its lists of episodes and tasks. */
interface FolderLayout extends Closeable {
    int FILES_PER_CHUNK = 1000;

    /**
     * An episode whose rows are written.
     *
     * @param start its first row among those of all episodes
     * @param statistics by feature and measure
     */
    record Episode(int number, Set<String> tasks, long start, int length, ObjectNode statistics) {}

    /** Opens a data file, with the columns and the metadata that all have. */
    interface DataFiles {
        RowFile open(Path file) throws IOException;
    }

    /** The file for the next episode's rows. */
    RowFile rowsOf(int episode) throws IOException;

    /** Writes one camera's frames of the episode. Every episode has its cameras in the same order. */
    void addVideo(int episode, CameraFiles camera, List<FrameRequest> pictures) throws IOException;

    void endEpisode(Episode episode) throws IOException;

    /** Completes the files of the episodes. */
    void finish() throws IOException;

    void writeTasks(Map<String, Long> tasks) throws IOException;

    /** The entries of {@code info.json} that tell a reader this layout. */
    ObjectNode description(int episodes, int videoCameras);
}
