package io.windrow.engine.formats.contract;

import io.windrow.engine.formats.source.Source;
import java.io.IOException;
import java.util.List;

/**
 * A layout of files that can be imported. A format only reads: the importer previews its rows, or writes and commits
 * them. One instance serves all imports, from many threads.
 */
public interface Format {
    /** The value of a request's {@code format}. */
    String name();

    /** The options that a request may have. Any other is refused, and the OpenAPI document lists these. */
    default List<Option> options() {
        return List.of();
    }

    /** Refuses a wrong value. If the request names the format, this runs before the job is queued. */
    default void checkOptions(Options options) {}

    /** Whether the options alone show that this format is meant. Detection asks this before it looks at any file. */
    default boolean isChosenBy(Options options) {
        return false;
    }

    /** Whether the source looks like this format. It should read little, because a remote file is downloaded whole. */
    boolean recognises(Source source, Options options) throws IOException;

    /** False if finding the columns takes too long for a request. The preview then gives only the format's name. */
    default boolean hasPreview() {
        return true;
    }

    /** For a format without a preview: notes the warnings that are quick to find, so a user sees them before importing. */
    default void glance(Reading reading) throws IOException {}

    /** Finds the source's columns, and gives an object that can read its rows. The caller closes it. */
    Rows read(Reading reading) throws IOException;
}
