package io.windrow.engine.windows;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.windrow.engine.transform.Fit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a windows version keeps in its manifest, so that opening it again needs no scan of videos or tasks.
 *
 * @param frameSizes each camera's height and width before any crop or resize
 * @param taskNumbers see {@link TaskNumbers}
 */
record WindowsFacts(
        @JsonProperty("frame_sizes") @Nullable Map<String, List<Integer>> frameSizes,
        @JsonProperty("task_numbers") @Nullable List<Long> taskNumbers,
        @Nullable Fit transforms) {}
