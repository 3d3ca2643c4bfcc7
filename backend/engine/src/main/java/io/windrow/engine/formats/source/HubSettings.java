package io.windrow.engine.formats.source;

import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How to reach the Hugging Face Hub.
 *
 * @param firstBackOff the wait before the first retry; each further one doubles it
 * @param timeout how long a connection may stay silent
 */
public record HubSettings(String endpoint, @Nullable String token, Duration firstBackOff, Duration timeout) {
    /** Reads {@code HF_ENDPOINT} and {@code HF_TOKEN}, as the Hub's own tools do. */
    public static HubSettings fromEnvironment(Map<String, String> environment) {
        String endpoint = environment.getOrDefault("HF_ENDPOINT", "").strip();
        String token = environment.getOrDefault("HF_TOKEN", "").strip();
        return new HubSettings(
                endpoint.isEmpty() ? "https://huggingface.co" : endpoint.replaceAll("/+$", ""),
                token.isEmpty() ? null : token,
                Duration.ofSeconds(1),
                Duration.ofSeconds(30));
    }

    /** Leaves the token out. */
    @Override
    public String toString() {
        return endpoint;
    }
}
