package io.windrow.engine.formats.contract;

import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.Sources;
import io.windrow.engine.job.Progress;

/**
 * One attempt to read a source, for an import or a preview.
 *
 * @param others opens a further source that an option names
 * @param isNamed whether the request names the format, as opposed to having it detected
 * @param isPreview whether only the first rows are wanted, so that the format may look at fewer files
 * @param mayGuess whether the format may guess types from the start of the source; see {@link WrongGuess}
 */
public record Reading(
        Source source,
        Sources others,
        Options options,
        TargetTable target,
        boolean isNamed,
        boolean isPreview,
        boolean mayGuess,
        Progress progress,
        Notes notes) {}
