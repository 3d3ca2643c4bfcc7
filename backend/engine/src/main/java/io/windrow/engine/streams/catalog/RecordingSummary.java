package io.windrow.engine.streams.catalog;

import java.util.List;
import java.util.Optional;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

/**
 * What an import learnt of one recording. Tables store it as JSON, so a component is never renamed.
 *
 * @param opening a digest of its first message
 * @param digest a digest of all its messages, by which an append knows it under any name
 */
public record RecordingSummary(String name, long opening, long digest, List<TopicSummary> topics) {
    private static final JsonMapper JSON = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    static RecordingSummary fromJson(String json) {
        return JSON.readValue(json, RecordingSummary.class);
    }

    String toJson() {
        return JSON.writeValueAsString(this);
    }

    /** The topic, if the recording has a message of it that was decoded. */
    public Optional<TopicSummary> decoded(String topic) {
        return topics.stream()
                .filter(each -> each.topic().equals(topic) && each.decoded() > 0)
                .findAny();
    }
}
