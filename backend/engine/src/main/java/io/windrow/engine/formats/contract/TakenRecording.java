package io.windrow.engine.formats.contract;

import io.windrow.engine.job.Remarks;
import io.windrow.engine.streams.catalog.RecordingSummary;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What became of a recording that was read apart from the others of its source.
 *
 * @param number the one that its rows were given
 * @param summary null if it gave no rows
 * @param isPresent whether the table has it already
 */
public record TakenRecording(
        long number,
        @Nullable RecordingSummary summary,
        boolean isPresent,
        List<Remarks.Tally> remarks,
        Set<String> usedExclusions) {}
