package io.windrow.server.runs;

import io.swagger.v3.oas.annotations.media.Schema;
import io.windrow.engine.run.RunOptions;
import io.windrow.engine.run.ShuffleMode;
import io.windrow.engine.run.TooLong;
import io.windrow.engine.value.ValueWriter;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Size;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A request for a run. With {@code fromCheckpoint}, what is left out comes from the checkpoint's run.
 *
 * @param epochs a node, since null (never ending) and absent (1, or inherited) differ
 */
record NewRun(
        String version,
        @Nullable @Min(1) Integer batchSize,

        @Schema(description = "In place of batch_size: the most that a step's longest length times its samples may be")
        @Nullable
        @Min(1)
        @Max(ValueWriter.MAX_SAFE_INTEGER)
        Long maxTokens,

        @Schema(description = "By default 10,000") @Nullable @Min(1) @Max(1_000_000)
        Integer sortWindow,

        @Schema(description = "By default true with max_tokens, else false") @Nullable
        Boolean orderByLength,

        @Nullable TooLong tooLong,
        @Nullable @Min(1) @Max(65_536) Integer batchMultiple,

        @Nullable @Min(-ValueWriter.MAX_SAFE_INTEGER) @Max(ValueWriter.MAX_SAFE_INTEGER)
        Long seed,

        @Nullable ShuffleMode shuffle,
        @Nullable @Min(1) Integer blockSize,
        @Nullable @Min(1) Integer windowBlocks,

        @Schema(implementation = Long.class, description = "By default 1; null never ends") @Nullable
        JsonNode epochs,

        @Nullable Boolean dropLast,
        @Nullable String fromCheckpoint,
        @Nullable @Size(max = 200) String name,
        @Nullable @Size(max = 100) Map<String, Object> labels) {

    RunOptions options() {
        return new RunOptions(
                batchSize,
                maxTokens,
                sortWindow,
                orderByLength,
                tooLong,
                batchMultiple,
                seed,
                shuffle,
                blockSize,
                windowBlocks,
                epochs,
                dropLast);
    }
}
