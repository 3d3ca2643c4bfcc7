package io.windrow.engine.export;

/**
 * The episodes that one part of a LeRobot export writes.
 *
 * @param parts how many parts there are
 */
record EpisodeRange(int part, int parts) {
    static final EpisodeRange ALL = new EpisodeRange(0, 1);

    int first(int episodes) {
        return (int) ((long) episodes * part / parts);
    }

    int end(int episodes) {
        return (int) ((long) episodes * (part + 1) / parts);
    }

    /** The chunk of one of this part's files. No two parts share a chunk. */
    long chunkOf(long file) {
        return part + file / FolderLayout.FILES_PER_CHUNK * parts;
    }
}
