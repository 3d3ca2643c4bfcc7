package io.windrow.engine.order;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/**
 * How samples are put into batches by their lengths. Runs store it as JSON.
 *
 * @param maxTokens null for batches of one size
 * @param unit samples are taken this many at a time; with no budget it is the batch size
 * @param keepsShortLast whether an epoch's last few samples, less than a unit, make a batch
 */
public record PackingRules(
        @Nullable Long maxTokens,
        int unit,
        int sortWindow,
        boolean orderByLength,
        boolean dropsTooLong,
        boolean keepsShortLast,
        boolean shufflesBatches) {
    public boolean drops(int length) {
        return dropsTooLong && maxTokens != null && (long) length * unit > maxTokens;
    }

    public static PackingRules fromJson(String json) {
        return JsonMapper.shared().readValue(json, PackingRules.class);
    }

    public String toJson() {
        return JsonMapper.shared().writeValueAsString(this);
    }
}
